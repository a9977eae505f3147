"""Labels and column headers in other scripts. They are put into English, and the text is read as any form or table."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from native_host.detect.folding import Folded
from native_host.detect.recognisers import fields
from native_host.detect.spans import Span
from native_host.guards.provenance import Exposure

_WRITTEN = {
    "full name": "ФИО|Ф.И.О.|Фамилия|Отчество|Имя и фамилия|Фамилия и имя|Полное имя|Контактное лицо|ПІБ|Прізвище"
    "|Ονοματεπώνυμο|Επώνυμο|שם מלא|שם פרטי|שם משפחה|שם הלקוח|الاسم الكامل|الاسم الأول|اسم العائلة|اسم العميل|اسم الموظف"
    "|نام خانوادگی|نام و نام خانوادگی|पूरा नाम|उपनाम|ชื่อ-นามสกุล|ชื่อ-สกุล|นามสกุล|姓名|姓|客户姓名|客戶姓名|员工姓名"
    "|联系人|聯絡人|收货人|收件人|负责人|申请人|户名|氏名|お名前|フリガナ|ふりがな|担当者|担当者名|顧客名|口座名義|名義"
    "|성명|고객명|담당자|예금주|수령인",
    "customer": "Клиент|Пациент|Сотрудник|Получатель|Плательщик|Заказчик|Клієнт|Отримувач|Πελάτης|לקוח|العميل|客户|客戶"
    "|患者|顧客|고객",
    "name": "Имя|Ім'я|Ім’я|Име|Όνομα|שם|الاسم|نام|नाम|নাম|ชื่อ|名字|名前|이름",
    "address": "Адрес|Адрес доставки|Адреса|Διεύθυνση|כתובת|آدرس|पता|ที่อยู่|地址|住址|收货地址|住所|주소",
    "phone": "Телефон|Тел.|Τηλέφωνο|טלפון|الهاتف|رقم الهاتف|تلفن|फ़ोन|फोन|โทรศัพท์|电话|電話|手机|手机号|联系电话|電話番号"
    "|전화|전화번호|연락처",
    "date of birth": "Дата рождения|Дата народження|Ημερομηνία γέννησης|תאריך לידה|تاريخ الميلاد|जन्म तिथि|出生日期"
    "|生年月日|생년월일",
    "price": "Цена|Ціна|Τιμή|מחיר|السعر|价格|價格|価格|가격",
}
_ENGLISH = {
    spelling: english
    for english, labels in _WRITTEN.items()
    for label in labels.split("|")
    for spelling in (label, label.lower(), label.upper())
}
_LABEL = re.compile(rf"""(?:{"|".join(map(re.escape, _ENGLISH))})(?=["'*]*(?: *(?:[:：】,;|\t\r\n]|\Z)|  ))""")
_OPENS = re.compile(r"""(?<![^\n\t,;|"'*>，；。（(\ufeff])|(?<=[\W ] )""")
# Several fields may share a line, with one space or mark between them.
_NEXT_FIELD = re.compile(r"([:：][^:：\n]{1,60}?)[ \u3000，；。](?=[^\0-\u036f\W]{1,12}+[:：])")


def has_a_label(text: str) -> bool:
    return _LABEL.search(text) is not None


def find(text: str, exposure: Exposure) -> Iterator[Span]:
    text = _NEXT_FIELD.sub("\\1\n", text.replace("【", "\n").replace("】", ":"))
    pieces, starts, shifts, done = [], [0], [0], 0
    for label in _LABEL.finditer(text):
        start, end = label.span()
        if not _OPENS.match(text, start):
            continue
        english = _ENGLISH[label[0]]
        pieces += [text[done:start], english]
        shifts.append(shifts[-1] + len(english) - len(label[0]))
        starts.append(end + shifts[-1])
        done = end
    for span in fields.find(Folded("".join([*pieces, text[done:]])), exposure):
        index = bisect_right(starts, span.start) - 1
        # What reaches into a label is no value.
        if index + 1 == len(starts) or span.end <= starts[index + 1] - len(pieces[2 * index + 1]):
            yield Span(span.start - shifts[index], span.end - shifts[index], span.kind)
