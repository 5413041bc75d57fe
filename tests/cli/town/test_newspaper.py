def test_the_paper_lists_facts_and_is_written_only_once_it_is_out(citysim, printed, refused):
    citysim("event", "w.city", "fire", "--place", "bank")
    paper = citysim("newspaper", "w.city")
    assert (paper["day"], paper["is_out"], paper["model"]) == (1, False, None)
    assert [article["text"] for article in paper["articles"] if "fire" in article["facts"][0]] == [None]
    assert "  - A fire broke out at Penny Bank." in printed("newspaper", "w.city")
    assert "goes to press at 18:00" in refused("newspaper", "w.city", "--model", "tiny")
    assert "Choose a day from 1 to 1" in refused("newspaper", "w.city", "--day", 0)
