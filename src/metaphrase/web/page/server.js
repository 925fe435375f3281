// The server's limit on a file. A larger one is refused without being sent.
const LARGEST_FILE = 16 * 2 ** 20;

/** A failure with a message for the user. */
export class Refusal extends Error {}

async function post(address, body, signal) {
  const response = await fetch(address, { method: "POST", body, signal }).catch(() => {
    throw new Refusal("the server did not answer. Is “metaphrase serve” still running?");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ detail: `the server answered ${response.status}` }));
  throw new Refusal(`${answer.detail}.`);
}

/** The parts of a text's analysis, as they arrive. They end early if the connection breaks. */
export async function* analysisOf(text, switches, signal) {
  const response = await post("api/view", JSON.stringify({ text, ...switches }), signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const lines = value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

/** A file's text, and notes on what was left out. Of its name, only the suffix is sent. */
export async function textOf(file, signal) {
  if (file.size > LARGEST_FILE) throw new Refusal("it is larger than 16 MiB. Use “metaphrase analyze”.");
  const content = await file.arrayBuffer().catch(() => {
    throw new Refusal("it could not be read.");
  });
  const suffix = file.name.match(/\.(\w{1,10})$/)?.[1] ?? "";
  return (await post(`api/text?suffix=${suffix}`, content, signal)).json();
}
