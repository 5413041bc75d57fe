import pytest

from citysim_app.lab.report import verdict
from citysim_app.lab.table import Table

TABLE = Table([("name", "share"), *((f"<b>{n}", n / 30) for n in range(30))])


def test_a_table_is_a_list_of_records_that_can_be_filtered():
    assert TABLE[3] == {"name": "<b>3", "share": 0.1}
    assert TABLE.where(share=0.1).column("name") == ["<b>3"]
    assert TABLE.where(share=2).columns == ("name", "share")
    with pytest.raises(KeyError, match="name, share"):
        TABLE.where(nme="x")


def test_its_reprs_are_short_and_keep_text_as_text():
    lines = repr(TABLE).splitlines()
    assert lines[2].split() == ["<b>1", "0.0333"]
    assert lines[-2:] == ["...", "[30 rows x 2 columns]"]
    assert "<b>" not in TABLE._repr_html_()


def test_a_verdict_names_each_fault_once():
    good, bad = verdict.Check("A?", True, "", "x"), verdict.Check("B?", False, "", "it ignores age")
    assert verdict.in_words([good, bad, bad]) == "Do not trust these results: it ignores age."
    assert verdict.in_words([good, verdict.Check("C?", None, "")]).startswith(
        "No check failed: 1 passed, and 1"
    )
    assert verdict.in_words([]).startswith("Nothing could be checked")
