const STEP = 20;
const [form, query, status, more] = ["search", "query", "matches", "more"].map((id) => document.getElementById(id));
const folded = (text) => text.normalize("NFC").toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, " ");
const lines = [...document.querySelectorAll("#lines li")].map((item) => [item, folded(item.textContent)]);
let limit = STEP;

function show() {
  const terms = [...folded(query.value).matchAll(/["“]([^"”]+)["”]?|[^\s"“”]+/g)].map((found) => found[1] ?? found[0]);
  let count = 0;
  for (const [item, text] of lines) {
    item.hidden = !(terms.every((term) => text.includes(term)) && ++count <= limit);
  }
  status.textContent = `${count.toLocaleString("en")} of ${lines.length.toLocaleString("en")} lines`;
  more.hidden = count <= limit;
}

query.addEventListener("input", () => {
  limit = STEP;
  show();
});
more.addEventListener("click", () => {
  limit *= 5;
  show();
});
form.hidden = false;
show();
