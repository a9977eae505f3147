"""A file that does not name its encoding is read rightly or refused."""

import pytest

from native_host.documents import text
from native_host.errors import SidekeepError

FOREIGN = [
    ("cp1251", "Имя;Город\nИван Петров;Москва\n"),
    ("cp1250", "Imię;Miasto\nMałgorzata Wiśniewska;Łódź\n"),
    ("cp932", "名前,住所\n山田さん,東京都です\n"),
    ("cp936", "姓名,城市\n这是我们的客户,北京\n"),
]


@pytest.mark.parametrize(("encoding", "table"), FOREIGN)
def test_another_code_page_is_refused_unless_it_is_the_systems(monkeypatch, encoding, table):
    with pytest.raises(SidekeepError, match=r"old encoding\. Save it as UTF-8"):
        text.decode(table.encode(encoding), "a.csv")
    monkeypatch.setattr(text, "_SYSTEMS", encoding)
    assert text.decode(table.encode(encoding), "a.csv") == table


@pytest.mark.parametrize(
    "western",
    ["«\xa0Été…\xa0»\xa0–\xa0«\xa0À\xa0»", "hääyöaie, þýðing", "¿Qué? 5 m³, ¾ cup", "Total ………… £9 ••••••••"],
)
def test_western_text_full_of_signs_is_read(western):
    assert text.decode(western.encode("cp1252"), "a.txt") == western
