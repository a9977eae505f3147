"""Names in other scripts, where a mail header, a chat, a greeting, a title or a signature shows them."""

import re
from collections.abc import Iterator

from native_host.detect.scripts.letters import ANY, CAPITALS, CASELESS, HAN, HANGUL, KATAKANA, SMALL
from native_host.detect.spans import Kind, Span

_CAPITALISED = rf"[{CAPITALS}](?:\.|[{SMALL}{CAPITALS}'’-]{{1,24}}+)"
_EASTERN = rf"[{HAN}{HANGUL}]{{1,5}}+(?:[ \u3000][{HAN}{HANGUL}]{{1,3}}+)?|[{KATAKANA}]{{2,20}}+"
_WITH_CAPITALS = rf"{_CAPITALISED}(?:(?: |(?<=\.)){_CAPITALISED}){{0,2}}"
_CASELESS_WORD = rf"[{CASELESS}]{{2,24}}+"
# With no capitals to go by, a name must end its clause.
_NAME = re.compile(
    rf"{_WITH_CAPITALS}|(?:{_EASTERN}|{_CASELESS_WORD}(?: {_CASELESS_WORD}){{0,3}})(?= ?(?:[^ {ANY}]|\Z))"
)
_AFTER_A_TITLE = re.compile(rf"{_NAME.pattern}|{_CASELESS_WORD}")
_WHOLE_LINE = re.compile(rf"(?:{_NAME.pattern})(?= *(?:[,，(（|\r\n]|\Z))")

_GREETINGS = (
    "Dear|Hi|Hello|Hey|Thanks|Thank you|Hallo|Liebe|Lieber|Bonjour|Cher|Chère|Hola|Estimado|Estimada"
    "|Уважаемый|Уважаемая|Дорогой|Дорогая|Здравствуйте|Привет|Добрый день|Шановний|Шановна|Αγαπητέ|Αγαπητή|Γεια σου"
    "|שלום|היי|مرحبا|مرحباً|عزيزي|عزيزتي|سلام|प्रिय|नमस्ते|亲爱的|親愛的|尊敬的"
)
_TITLES = (
    "Mr|Mrs|Ms|Dr|Prof|Herr|Frau|Mme|Sr|Sra|name is|г-н|г-жа|господин|госпожа|зовут|звати|κύριε|κυρία|ονομάζομαι"
    "|מר|גברת|ד״ר|שמי|السيد|السيدة|الأستاذ|الأستاذة|الدكتور|الدكتورة|اسمي|آقای|خانم|श्री|श्रीमती|मेरा नाम|เรียน คุณ"
    "|เรียนคุณ|นางสาว|我叫"
)
_CLOSINGS = (
    "egards|Best|wishes|incerely|faithfully|Thanks|Thank you|Cheers|Grüße|Grüßen|Gruß|ordialement|aludos|aludo"
    "|tentamente|уважением|пожеланиями|Спасибо|повагою|εκτίμηση|χαιρετισμούς|בברכה|תודה|التحية|تحياتي|والتقدير|احترام"
    "|सादर|भवदीय|धन्यवाद|นับถือ|敬礼|敬禮|祝好|谢谢|謝謝|商祺|敬具|お願いします|お願いいたします|お願い致します"
    "|お願い申し上げます|감사합니다"
)
_HEADERS = (
    "From|To|Cc|CC|Bcc|Reply-To|Von|An|De|À|Para|От|От кого|Кому|Копия|Від|Από|Προς|מאת|אל|من|إلى|发件人|寄件者|收件人"
    "|收件者|抄送|差出人|送信者|宛先|보낸 사람|받는 사람|보낸사람|받는사람|참조"
)
_CUE = re.compile(
    rf"(?:(?:{_TITLES})(\.? ?)|(?:{_GREETINGS})(,? ?)|(?:{_CLOSINGS})([,،，.。!！]? *(?:\r?\n[ >\u3000]*){{1,3}})"
    rf"|(?:{_HEADERS})( ?[:：]\s?))(?=[{ANY}])"
)
_SPEAKER = re.compile(r":\d\d(?: [AP]M)?(?:\] ?| - )(?=[^:：\n]{2,40}[:：])")
_NEXT_IN_A_LIST = re.compile(r"[,;，；、] ?")
_AN_ADDRESS = re.compile(r"<[^\s<>@]{1,64}@")
_DISPLAY_NAME = re.compile(
    rf"""(?<![{ANY}])(?:{_NAME.pattern}|(?<=["'])[{ANY}][{ANY} ,.\u3000]{{1,40}})(?=["']? ?<\Z)"""
)

_CHINESE_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅高郑鄭梁谢謝宋唐许許韩韓邓鄧冯馮曹彭曾肖蕭田董潘袁蔡蒋蔣余"
    "杜叶葉程魏苏蘇吕呂丁卢盧姚沈钟鍾姜崔谭譚陆陸范汪廖石金贾賈夏韦傅邹孟熊秦邱江尹薛雷侯陶贺顾毛郝龚邵钱严戴莫孔汤洪赖"
)
_KOREAN_SURNAMES = (
    "김이박최정강조윤장임한오서신권황안송류유전홍고문양손배백허남심노하곽성차주우구민진엄채원천방공현함변"
)
_JAPANESE = re.compile(rf"(?<![{HAN}{KATAKANA}おご])(?:{_EASTERN})(?<![仕同多模客皆奥異神一紋各両])(?= ?\Z)")
_CHINESE = re.compile(rf"[{_CHINESE_SURNAMES}][{HAN}]{{0,2}}(?<![的位是和总總品目])\Z")
_KOREAN = re.compile(
    rf"(?<![{HANGUL}])[{_KOREAN_SURNAMES}][{HANGUL}]{{2}}(?= ?(?:[과부팀사차실]장|대리|이사|선생|교수|고객)? ?\Z)"
)
_FORMS_BEFORE = {
    **dict.fromkeys(("様", "さん", "さま", "と申します", "部長", "課長"), _JAPANESE),
    **dict.fromkeys(("先生", "女士", "小姐", "经理", "經理", "老师", "老師"), _CHINESE),
    **dict.fromkeys(("님", "씨", "드림", "올림"), _KOREAN),
}
_HONORIFIC = re.compile(rf"(?:{'|'.join(_FORMS_BEFORE)})(?![々式子相態性])")
_NOBODY = re.compile(
    "各位|大家|客户|客戶|用户|用戶|顾客|同事|朋友|先生|女士|世界|担当|関係者|患者|ユーザ|以上|고객|여러분|사용자|이용자"
    "|[Кк]оллег|[Кк]лиент|[Пп]ользовател|[Дд]рузья|[Мм]ир$|[Вв]сем|[Пп]окупател|Πελάτ|Κόσμ|לכול|רב$|לך$|עולם|לקוח"
    "|العميل|المستخدم|بك|بالعالم|عليكم|علیکم|دنیا|ग्राहक|महोदय|दुनिया|मित्र"
)


def _after_a_cue(text: str) -> Iterator[re.Match[str] | None]:
    for time in _SPEAKER.finditer(text):
        yield _NAME.match(text, time.end())
    for cue in _CUE.finditer(text):
        start, end = cue.span()
        title, greeting, closing, header = cue.groups()
        if closing is not None:
            yield _WHOLE_LINE.match(text, end)
        elif header is not None:
            name = None if text[max(0, start - 1) : start].strip("\n>* ") else _NAME.match(text, end)
            while name:
                yield name
                name = (comma := _NEXT_IN_A_LIST.match(text, name.end())) and _NAME.match(text, comma.end())
        # Only Chinese and Thai run a name on from the word before it.
        elif (title or greeting or text[end - 1] in "的叫ณว") and not _joins(text[start - 1 : start], text[start]):
            yield (_NAME if title is None else _AFTER_A_TITLE).match(text, end)


def _joins(before: str, letter: str) -> bool:
    return before.isalpha() and letter < "\u0e00"


def _before_a_cue(text: str) -> Iterator[re.Match[str] | None]:
    for address in _AN_ADDRESS.finditer(text):
        yield _DISPLAY_NAME.search(text, max(0, address.start() - 50), address.start() + 1)
    for honorific in _HONORIFIC.finditer(text):
        word, end = honorific[0], honorific.start()
        yield _FORMS_BEFORE[word].search(text, max(0, end - 12), end)


def find(text: str) -> Iterator[Span]:
    for name in (*_after_a_cue(text), *_before_a_cue(text)):
        if name and not _NOBODY.search(name[0]):
            yield Span(*name.span(), Kind.PERSON)
