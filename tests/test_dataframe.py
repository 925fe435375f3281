from metaphrase import Document, to_frame


def test_a_row_for_each_finding_with_its_texts_id_and_metadata(analyzer):
    texts = [Document("Prices soared, so she spilled the beans.", "a", {"party": "x"}), "", "Hope faded."]
    first, _, last = analyzer.analyze_many(texts)
    frame = to_frame(analyzer.analyze_many(texts))
    expected = [
        (analysis.id, found.text) for analysis in (first, last) for found in analysis.metaphors + analysis.idioms
    ]
    assert sorted(zip(frame["id"], frame["word"], strict=True)) == sorted(expected)
    assert set(frame["id"]) == {"a", "3"}
    assert set(frame.loc[frame["id"] == "a", "party"]) == {"x"}
    assert frame["score"].dtype == float


def test_no_findings_give_the_same_columns(analyzer):
    empty, full = to_frame(analyzer.analyze("")), to_frame(analyzer.analyze("Prices soared."))
    assert empty.empty and not full.empty
    assert list(empty.columns) == list(full.columns) == list(to_frame([]).columns)
