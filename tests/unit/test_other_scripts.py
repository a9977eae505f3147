"""Model-written names and addresses in scripts other than Latin. What must be hidden stands between ‹ and ›."""

import re

import pytest

from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.known import Rules
from native_host.privacy.redaction import redact_alone


def hidden_in(text, exposure="private"):
    """With later mentions, which is where a name's parts are sought."""
    return [text[span.start : span.end] for span in redact_alone(text, exposure, Rules(PrivacyChoices()))[1]]


@pytest.mark.parametrize(
    "text",
    [
        'From: ‹陈静› <‹chen@a.example›>\nTo: "‹박지훈›" <‹p@a.example›>\n\n‹陈静›说明天开会。',
        "发件人：‹刘洋›\n抄送：‹赵敏›、‹孙浩然›\n主题：季度报告",
        "‹鈴木›様\n\nよろしくお願いいたします。\n\n‹高橋 健一›\n\n追伸 ‹高橋›より",
        "‹이서연› 과장님, 안녕하세요.\n‹정우진› 드림",
        "尊敬的‹周›先生：\n合同已寄出。\n祝好，\n‹吴晓燕›",
        "عزيزي ‹خالد›،\nأرفقت العقد.\nمع التحية،\n‹ليلى حسن›",
        "Hi ‹מיכל›, it is attached.\n\nKind regards,\n‹अनीता शर्मा›\nSales",
        "[10:02] ‹강민재›: 회의 시작합니다",
        "姓名：‹黄志强› 性别：男 电话：‹13812345678›",
        "【氏名】‹渡辺 翔太›",
        "序号,姓名,部门\n1,‹林雪›,财务部\n2,‹欧阳明›,销售部",
        "नाम,शहर\n‹सुनील वर्मा›,पुणे\n‹कविता›,दिल्ली",
        "Employee,Team\n‹中村 さくら›,Sales\n‹ปรีชา วงศ์›,Ops",
        "Tenant: ‹فاطمة الزهراء›\nApplicant: ‹Արամ Պետրոսյան›",
        '{"氏名": "‹伊藤 美咲›", "年齢": 31}',
        "BEGIN:VCARD\nFN:‹小林 誠›\nN:‹小林›;‹誠›;;様;\nEND:VCARD",
        "It went to ‹大阪府大阪市北区梅田2-4-9›, ‹台北市信義區松仁路100號› and ‹부산광역시 해운대구 센텀중앙로 79›.",
        "It went to ‹Тверская ул., д. 7, кв. 12›.",
        f"{'An opening in plain English. ' * 20}Dear ‹李伟›, it is done.",
    ],
)
def test_what_a_cue_shows_is_hidden(text):
    assert hidden_in(re.sub("[‹›]", "", text)) == re.findall("‹(.*?)›", text)


@pytest.mark.parametrize(
    "text",
    [
        "仕様を確認してください。皆様、お客様にたくさんの同様の質問があります。",
        "尊敬的客户，您的订单已发货。这位先生是产品经理。请坐地铁2号线。",
        "고객님, 안녕하세요. 선생님께서 날씨가 좋다고 하셨습니다.",
        "名前,価格\nりんご,\n緑茶,",
        "파일 이름: 보고서",
        "Hello, 世界! The angle α is 5 μm.",
        "مرحبا بكم في موقعنا. שלום לכולם",
    ],
)
def test_honest_text_stays(text):
    assert hidden_in(text) == []


def test_a_public_page_keeps_its_names():
    assert hidden_in("姓名：黄志强\n鈴木様", "public") == []


def test_greek_and_cyrillic_words_in_small_letters_are_no_names():
    hidden = " ".join(hidden_in("Вчера мы обсудили договор. Позвоните Ирине Волковой. Παρακαλώ καλέστε τον Νίκο."))
    assert "Ирине Волковой" in hidden and "Νίκο" in hidden
    assert not [word for word in hidden.split() if word.islower()]
    assert hidden_in("Договір учора підписав Лук'ян Лук'янченко, усе гаразд.")[-1].endswith("Лук'янченко")
