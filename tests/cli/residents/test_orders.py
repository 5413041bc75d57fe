from citysim_app.cli.main import main


def test_orders_are_logged_explained_rewound_and_verified(citysim, printed):
    citysim("run", "w.city", "--for", "3h", "--model", "none")
    before = citysim("info", "w.city")
    who = next(
        each for each in (citysim("resident", "w.city", n) for n in range(30)) if each["activity"] == "work"
    )["id"]
    assert "Has to work first. Will set out at about" in printed("go", "w.city", who, "park")
    assert citysim("go", "w.city", who, "park", "--now")["order"]["progress"] == "On the way."
    assert citysim("resident", "w.city", who)["source"] == "player"
    assert "(chosen by you, the player)" in printed("why", "w.city", who, "--count", 1)
    assert main(["fix", "choice", "w.city", str(who), "--tick", "180", "--option", "1"]) == 2

    assert "have_a_word" in [each["key"] for each in citysim("do", "w.city", who, "--with", 29)["moves"]]
    citysim("talk", "w.city", who, 29, "--reply", "enjoy it")
    assert "You chose: talk to" in printed("resident", "w.city", who)
    citysim("goal", "w.city", who, "artwork", "book of poems")
    assert "Is writing a book of poems. 0 of 4 steps taken." in printed("resident", "w.city", who)
    assert "waits for a model" in printed("edit", "w.city", 29, "goal", "open a bakery")
    citysim("run", "w.city", "--for", "4h", "--model", "none")
    assert "player" in [each["source"] for each in citysim("why", "w.city", who, "--count", 50)["decisions"]]
    assert citysim("info", "w.city")["decisions"].keys() == {"deliberate", "instinct", "habit"}
    citysim("verify", "w.city")
    citysim("export", "w.city", "out")
    assert citysim("audit", "w.city")["findings"] == []
    assert citysim("rewind", "w.city", "--to", 180)["state_hash"] == before["state_hash"]
