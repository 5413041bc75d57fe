def test_a_choice_is_fixed_and_the_branches_compared(citysim, printed, refused):
    citysim("run", "w.city", "--for", "6h", "--model", "none")
    made = next(one for one in citysim("why", "w.city", 3)["decisions"] if len(one["options"]) > 1)
    number, other = next((n, option) for n, option in enumerate(made["options"], 1) if not option["chosen"])
    fix = "fix", "choice", "w.city", 3, "--kind", made["kind"], "--tick"
    assert f"{made['tick']} ({made['kind']})" in refused(*fix, made["tick"] + 1, "--option", 1)
    assert "options" in refused(*fix, made["tick"], "--option", 0)
    assert "Habit made this choice" in refused(*fix, made["tick"], "--ask-again")
    done = citysim(*fix, made["tick"], "--option", number)
    assert (done["tick"], done["outcome"], done["left"]) == (made["tick"], other["text"], "main")
    assert "overruled by you" in printed("why", "w.city", 3)
    assert "'s choice (next activity) is overruled" in printed("compare", "w.city", "main", done["branch"])
    assert "no branch 'x'" in refused("compare", "w.city", "main", "x")
    assert citysim("verify", "w.city")["ok"]


def test_memories_and_labels(citysim, refused, tmp_path):
    memory = citysim("resident", "w.city", 2)["memories"][0]["id"]
    citysim("fix", "memory", "w.city", 2, memory, "--text", "I was born at sea.")
    assert citysim("resident", "w.city", 2)["memories"][0]["text"] == "I was born at sea."
    assert "no memory 99" in refused("fix", "memory", "w.city", 2, 99, "--forget")
    assert "none on record" in refused("fix", "words", "w.city", 2, "--tick", 0, "--strike-out")
    assert "Run it with a model first" in refused("judge", "w.city")

    (tmp_path / "in.jsonl").write_text('{"purpose": "thought", "prompt": "p", "answer": "a", "score": 2}\n{')
    assert "line 2: it is not JSON" in refused("labels", "import", "w.city", "in.jsonl")
    (tmp_path / "in.jsonl").write_text((tmp_path / "in.jsonl").read_text()[:-1])
    assert citysim("labels", "import", "w.city", "in.jsonl")["labels"] == 1
    assert citysim("labels", "export", "w.city", "out.jsonl") == {"lines": 1, "labelled": 1}
