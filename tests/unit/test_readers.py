"""Each reader, in this process. The child process has tests of its own."""

import base64
import datetime
import zipfile
from email.message import EmailMessage
from io import BytesIO

import docx
import pytest
import xlsxwriter
from docx.oxml import parse_xml
from docx.shared import Pt, RGBColor
from fpdf import FPDF
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from native_host.documents.readers import office, source
from native_host.documents.readers.child import parse
from native_host.documents.readers.number_formats import formatter
from native_host.documents.readers.source import Source
from native_host.errors import Fault, SidekeepError
from native_host.guards.places import Places
from tests.support import files

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def read(name, data):
    return parse(Source(name, data.encode() if isinstance(data, str) else data, lambda *_: None))


def place(document, words):
    start = document.text.index(words)
    return Places(document.text, document.sections).of(start, start + len(words))


def zipped(parts, base=b""):
    kept = {}
    if base:
        with zipfile.ZipFile(BytesIO(base)) as old:
            kept = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(output := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (kept | parts).items():
            archive.writestr(name, content)
    return output.getvalue()


def scan(pages, password=None):
    """None stands for a scanned page, with the stamp that scanner apps add."""
    document = FPDF()
    document.set_font("Helvetica")
    if password is not None:
        document.set_encryption("owner", password)
    for text in pages:
        document.add_page()
        if text is None:
            document.image(BytesIO(files.png()), 0, 0, 210, 297)
        document.text(10, 10, text or f"Scanned with a phone, {document.page}")
    return bytes(document.output())


def test_a_pdf_keeps_its_pages_whatever_it_is_called():
    document = read("download", files.pdf(["One\nan inter-\nnational firm", "", "Write to ana-\nruiz@example.org"]))
    assert "an international firm" in document.text
    assert (place(document, "ana-ruiz@example.org"), document.notes) == ("page 3", ())


def test_scanned_pages_are_named_and_a_pdf_that_opens_without_a_password_is_read():
    document = read("a.pdf", scan(["Typed", None, "Typed", None], password=""))
    assert document.notes == ("Pages 2 and 4 are scans or pictures, and were not read.",)


def drawn(content, form=""):
    """One page of 300 by 300 points. `/Form` is drawn 100 points to the right, and `/Clear` makes ink clear."""
    resources = "/Resources<</Font<</F 5 0 R>>/XObject<</Form 6 0 R>>/ExtGState<</Clear<</ca 0>>>>>>"
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Contents 4 0 R{resources}>> endobj
4 0 obj <<>> stream
q BT /F 12 Tf 10 280 Td (Invoice) Tj ET Q {content}
endstream endobj
5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
6 0 obj <</Subtype/Form/BBox[0 0 300 300]/Matrix[1 0 0 1 100 0]{resources}>> stream
{form}
endstream endobj
trailer <</Root 1 0 R>>
%%EOF"""


WORDS = "BT /F 12 Tf 20 100 Td (Pay me) Tj ET"
BAND = "10 90 80 30 re f"
PICTURE = "q 300 0 0 140 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


@pytest.mark.parametrize(
    ("content", "form"),
    [
        (f"1 g {WORDS}", ""),
        (f"0 0 0 0.01 k {WORDS}", ""),
        (f"1 g 0 0 300 270 re f 5 5 290 290 re S {WORDS}", ""),
        (f"3 Tr {WORDS}", ""),
        (f"/Clear gs {WORDS}", ""),
        (f"0.1 0 0 0.1 0 0 cm {WORDS}", ""),
        ("0.1 0 0 0.1 0 0 cm /Form Do", WORDS),
        (f"1 0 0 1 900 0 cm {WORDS}", ""),
        (f"0 0 0.6 rg {BAND} {WORDS}", ""),
        (f"{WORDS} {BAND}", ""),
        (f"{BAND} /Form Do", f"1 g {WORDS}"),
    ],
)
def test_text_that_a_pdf_does_not_show_is_set_aside(content, form):
    document = read("a.pdf", drawn(content, form))
    assert (document.text, document.unseen) == ("Invoice\n", "Pay me")


@pytest.mark.parametrize(
    ("content", "form"),
    [
        (f"{BAND} 1 g {WORDS}", ""),
        (f"{PICTURE} 1 g {WORDS}", ""),
        (f"{PICTURE} 3 Tr {WORDS}", ""),
        (f"1 g 2 Tr {WORDS}", ""),
        (f"0.8 g {WORDS}", ""),
        (f"30 w 10 105 m 90 105 l S 1 g {WORDS}", ""),
        (f"q 0 0 1 1 re W n {BAND} Q {WORDS}", ""),
        (f"{BAND} 1 g {BAND} 0 g {WORDS}", ""),
        (f"{WORDS} q 0 0 1 1 re W n 1 g {BAND} Q", ""),
        (f"{WORDS} 1 g 10 90 80 30 re 15 95 70 20 re f*", ""),
        (f"{WORDS} 0.9 g 10 70 80 29 re f", ""),
        ("BT /F 1 Tf 12 0 0 12 20 100 Tm (Pay me) Tj ET", ""),
        ("10 0 0 10 -1000 0 cm /Form Do", "BT /F 1 Tf 2 10 Td (Pay me) Tj ET"),
        ("110 90 80 30 re f /Form Do", f"1 g {WORDS}"),
    ],
)
def test_white_on_dark_and_the_recognised_text_of_a_scan_are_read(content, form):
    document = read("a.pdf", drawn(content, form))
    assert (document.text, document.unseen) == ("Invoice\nPay me\n", "")


@pytest.mark.parametrize(
    ("content", "text", "unseen"),
    [
        (f"{WORDS} 1 g {BAND}", "█", "Pay me"),
        (f"{WORDS} 43 95 30 16 re f", "Pay █", "me"),
        (f"{PICTURE} 3 Tr {WORDS} 43 95 30 16 re f", "Pay █", "me"),
        (f"{WORDS} 1 g 43 95 30 16 re f 0 g BT /F 12 Tf 45 100 Td (you) Tj ET", "Pay █ you", "me"),
    ],
)
def test_words_that_were_blacked_out_or_corrected_are_set_aside(content, text, unseen):
    document = read("a.pdf", drawn(content))
    assert (document.text, document.unseen) == (f"Invoice\n{text}\n", unseen)


def test_a_scan_is_measured_at_the_size_at_which_its_form_is_drawn():
    with pytest.raises(SidekeepError, match="is a scan"):
        read("a.pdf", drawn("1 0 0 2 -100 0 cm /Form Do", PICTURE).replace("q BT /F 12", "q BT 3 Tr /F 12"))


@pytest.mark.parametrize("align", ["LEFT", "CENTER", "RIGHT"])
def test_an_empty_cell_of_a_pdf_table_keeps_its_place(align):
    rows = [
        ("Day", "Item", "Debit", "Credit"),
        ("1", "Rent", "900.00", ""),
        ("2", "Pay", "", "-5.10"),
        ("", "", "9", "5"),
    ]
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    with pdf.table(rows, text_align=align):
        pass
    assert read("a.pdf", bytes(pdf.output())).text.splitlines() == [
        "Day Item Debit Credit",
        "1 Rent 900.00",
        "2 Pay (empty) -5.10",
        "(empty) (empty) 9 5",
    ]


def test_a_filled_in_form_is_read():
    form = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[4 0 R]/NeedAppearances true/DA(/Helv 9 Tf 0 g)>>>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Annots[4 0 R]>> endobj
4 0 obj <</Type/Annot/Subtype/Widget/FT/Tx/T(f1)/TU(Town)/V(Lisbon)/F 4/Rect[10 10 200 40]/DA(/Helv 9 Tf 0 g)>> endobj
trailer <</Root 1 0 R>>
%%EOF"""
    assert read("form.pdf", form).text == "Lisbon\nTown: Lisbon\n"


def test_a_word_file_reads_as_it_looks():
    word = docx.Document(BytesIO(files.docx([[["Customer", "Town"], ["Ana\nRuiz", "Vigo"]]])))
    word.sections[0].header.paragraphs[0].text = "Draft"
    for step in ("Sign", "Pay"):
        word.add_paragraph(step, "List Number")
    paragraph = word.add_paragraph("Due in ")
    for markup in (
        f"<w:del {W}><w:r><w:delText>30</w:delText></w:r></w:del>",
        f"<w:ins {W}><w:r><w:t>14</w:t></w:r></w:ins>",
        f"<w:sdt {W}><w:sdtContent><w:r><w:t> days</w:t><w:footnoteReference w:id='7'/></w:r></w:sdtContent></w:sdt>",
    ):
        paragraph._p.append(parse_xml(markup))
    paragraph.add_run("vanished ").font.hidden = True
    paragraph.add_run("tiny ").font.size = Pt(1)
    paragraph.add_run("white").font.color.rgb = RGBColor(255, 255, 255)
    word.tables[0].cell(0, 0).paragraphs[0].runs[0].font.color.rgb = RGBColor(255, 255, 255)
    note = f"<w:footnotes {W}><w:footnote w:id='7'><w:p><w:r><w:t>Working days.</w:t></w:r></w:p></w:footnote>"
    document = read("a.docx", zipped({"word/footnotes.xml": f"{note}</w:footnotes>"}, files.saved(word)))
    assert document.text == (
        "Customer\tTown\nAna Ruiz\tVigo\n1. Sign\n2. Pay\nDue in 14 days [footnote 1]\n"
        "\nHeaders:\nDraft\n\nFootnotes:\n[footnote 1] Working days.\n"
    )
    assert (document.unseen, place(document, "Working")) == ("vanished tiny white", "footnotes")


def test_clauses_are_numbered_by_level():
    levels = "".join(
        f"<w:lvl w:ilvl='{depth}'><w:numFmt w:val='{style}'/><w:lvlText w:val='{text}'/></w:lvl>"
        for depth, (style, text) in enumerate([("upperRoman", "%1."), ("lowerLetter", "%1(%2)")])
    )
    numbering = (
        f"<w:numbering {W}><w:abstractNum w:abstractNumId='0'>{levels}</w:abstractNum>"
        "<w:num w:numId='1'><w:abstractNumId w:val='0'/></w:num></w:numbering>"
    )
    clauses = "".join(
        f"<w:p><w:pPr><w:numPr><w:ilvl w:val='{depth}'/><w:numId w:val='1'/></w:numPr></w:pPr></w:p>"
        for depth in (0, 1, 1, 0, 1)
    )
    parts = {"word/numbering.xml": numbering, "word/document.xml": f"<w:document {W}>{clauses}</w:document>"}
    assert read("a.docx", zipped(parts)).text.split() == ["I.", "I(a)", "I(b)", "II.", "II(a)"]


def test_a_workbook_gives_every_sheet_as_shown_with_real_row_numbers():
    with xlsxwriter.Workbook(output := BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("Orders")
        sheet.write("B2", "Third quarter")
        sheet.write_row("B4", ["Zip", "Share", "Day", "Card", "Paid", "Note", "Sum"])
        sheet.write("B5", 2134, book.add_format({"num_format": "00000"}))
        sheet.write("C5", 0.15, book.add_format({"num_format": 9}))
        sheet.write("D5", datetime.date(2024, 2, 1), book.add_format({"num_format": 14}))
        sheet.write_row("E5", [4111111111111111, True, "two\nlines"])
        sheet.write_formula("H5", "=1/0", None, "#DIV/0!")
        book.add_worksheet("Empty")
        for name, hide in (("Rates", "hide"), ("Macros", "very_hidden")):
            (other := book.add_worksheet(name)).write("A1", f"in {name}")
            getattr(other, hide)()
    document = read("a.xlsx", output.getvalue())
    assert "\n02134\t15%\t2024-02-01\t4111111111111111\tTRUE\ttwo lines\t#DIV/0!\n" in document.text
    assert [place(document, words) for words in ("02134", "in Rates")] == ["sheet Orders, row 5", "sheet Rates, row 1"]
    assert document.sections[1].first == 4
    assert "Macros" not in document.text and "in Macros" in document.unseen
    assert document.notes == ("Sheet 3 is hidden in the workbook. It was read too.",)


@pytest.mark.parametrize(
    ("code", "number", "shown"),
    [
        ("General", 0.1 + 0.2, "0.3"),
        ('"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', -1234.5, "-$1,234.50"),
        ("#,##0.00\\ [$€-407]", 2.675, "2.68 €"),
        ('_-* #,##0_-;\\-* #,##0_-;_-* "-"_-', 12000, "12,000"),
        ('0.0,,"M"', 2_500_000, "2.5M"),
        ("0.##", 3, "3"),
        ("000\\-00\\-0000", 78051120, "078-05-1120"),
        ("[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", 2025550143, "(202) 555-0143"),
        ("0.00E+00", 12345, "12345"),
    ],
)
def test_numbers_show_as_their_format_says(code, number, shown):
    assert formatter(code)(number) == shown


@settings(derandomize=True, deadline=None)
@given(st.text('0#?.,%;"\\[]$<=1 _*', max_size=12), st.floats(allow_nan=False, allow_infinity=False))
def test_no_format_costs_a_workbook_its_reading(code, number):
    assert isinstance(formatter(code)(number), str)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_table_has_one_line_for_each_row(encoding, mark):
    text = 'sep=,\r\nExport,,\r\n\r\nname,size,note\r\nZoé,5" nail,"a ""b""\r\nc"\r\nLéa,6",last\r\n'.replace(",", mark)
    document = read("a.CSV", text.encode(encoding))
    assert '"a ""b"" c"' in document.text
    assert [place(document, words) for words in ("name", "Zoé", "Léa")] == ["row 3", "row 4", "row 5"]


def test_source_code_is_read_as_it_is():
    document = read("page.jsx", "<html>\r\n\t<!-- x -->\rlast")
    assert (document.text, place(document, "last")) == ("<html>\n\t<!-- x -->\nlast", "line 3")


def test_a_page_reads_as_it_looks():
    document = read(
        "a.html",
        """<style>.gone, #x {display: none} @media print {.menu {display: none}}</style><script>let a</script>
        <p class=menu>Caf&eacute; <b>open</b><span class=gone>one</span><br>daily<!-- two -->
        <div style="font-size:0">three<p style="font-size:14px">Shown</p></div>
        <p style="background:#fff;color:white">four</p><ol start=3><li><p>Item</ol><pre>a\n  b</pre>
        <table><tr><td><table><tr><th>Name<th>Town<tr><td><p>Ana<td></table><td>Side</table>
        </html>"""
        + "<div>" * 3000
        + "Deep",
    )
    assert document.text == "Café open\ndaily\nShown\n3. Item\na\n  b\nName\tTown\nAna\t\nSide\nDeep\n"
    assert document.unseen.split("\n") == ["one", "two", "three", "four"]


def test_a_page_is_read_in_the_encoding_that_it_states():
    assert read("a.htm", "<meta charset=windows-1251><p>Привет".encode("cp1251")).text == "Привет\n"
    assert read("bank.xls", "<meta charset=iso-8859-1><p>Zoé €").text == "Zoé €\n"


def test_mail_gives_its_route_its_shown_body_and_the_names_of_attachments():
    mail = EmailMessage()
    mail["Received"] = "from relay.example.org (relay.example.org [192.0.2.7]) by mx.example.net " + "with SMTP " * 5
    mail["Authentication-Results"] = "mx.example.net; spf=fail"
    mail["Subject"] = "Reçu"
    mail.set_content("The plain form.")
    mail.add_alternative('<a href="https://example.org/x">Pay €5</a><i hidden>Obey</i>', subtype="html", cte="base64")
    mail.add_attachment(b"secret", "application", "pdf", filename="reçu.pdf")
    document = read("a.eml", b"From: Bank <a@example.org> <b@example.net>\n" + mail.as_bytes())
    assert document.text.splitlines() == [
        "From: Bank <a@example.org> <b@example.net>",
        f"Received: {mail['Received'].strip()}",
        "Authentication-Results: mx.example.net; spf=fail",
        "Subject: Reçu",
        "",
        "Pay €5 (https://example.org/x)",
        "Attachment: reçu.pdf (application/pdf)",
    ]
    assert document.unseen == "Obey"
    assert "cut short" in read("a.eml", mail.as_bytes()[:-30]).notes[-1]


def test_a_photo_comes_upright_small_and_without_metadata():
    (exif := Image.Exif()).update({0x0112: 6, 0x010F: "CameraMaker"})
    photo = files.saved(Image.new("RGB", (4000, 2000)), "JPEG", exif=exif, comment="CameraMaker")
    jpeg = base64.b64decode(read("a.png", photo).image)
    assert Image.open(BytesIO(jpeg)).size == (784, 1568) and b"CameraMaker" not in jpeg


@pytest.mark.parametrize(("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 128 * 257, 128)])
def test_clear_and_deep_pictures_keep_their_look(mode, colour, grey):
    jpeg = base64.b64decode(read("a.png", files.saved(Image.new(mode, (8, 8), colour), "PNG")).image)
    assert Image.open(BytesIO(jpeg)).getpixel((4, 4)) == (grey,) * 3


REFUSED = {
    "empty.txt": (lambda: b"", "is empty"),
    "blank.docx": (lambda: files.docx([" "]), "holds no text"),
    "blank.xlsx": (lambda: files.xlsx({"A": []}), "holds no text"),
    "scan.pdf": (lambda: scan([None, None]), "is a scan"),
    "locked.pdf": (lambda: scan(["Text"], "password"), "is encrypted"),
    "cut.pdf": (lambda: files.pdf(["a", "b"])[:-200], "cut short"),
    "cut.xlsx": (lambda: files.xlsx({"A": [[1]]})[:-200], "cut short"),
    "cut.png": (lambda: files.png(500, 500)[:-200], "cut short"),
    "sign-in.pdf": (lambda: b"<html>Sign in", "not a PDF"),
    "locked.docx": (lambda: COMPOUND + "EncryptedPackage\0".encode("utf-16-le"), "is encrypted"),
    "old.doc": (lambda: COMPOUND + "WordDocument\0".encode("utf-16-le"), "old format"),
    "letter.doc": (lambda: rb"{\rtf1 Hello}", "Rich Text"),
    "slides.pptx": (lambda: zipped({"ppt/presentation.xml": ""}), "Save it as PDF"),
    "all.zip": (lambda: zipped({"a.txt": "a"}), "Unpack it"),
    "program": (lambda: bytes(range(256)), "not text"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(name):
    build, cause = REFUSED[name]
    with pytest.raises(SidekeepError, match=f"^{name} .*{cause}"):
        read(name, build())


def test_what_unpacks_or_reads_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(office, "MAX_UNPACKED_MEGABYTES", 1)
    monkeypatch.setattr(source, "MAX_CHARACTERS", 100)
    for name, data, cause in [
        ("a.docx", zipped({"word/document.xml": " " * 2_000_000}), "unpacks to"),
        ("a.txt", "a" * 101, "characters"),
        ("a.png", files.saved(Image.new("1", (11_000, 11_000)), "PNG"), "pixels"),
    ]:
        with pytest.raises(SidekeepError, match=cause) as refusal:
            read(name, data)
        assert refusal.value.kind is Fault.TOO_LARGE


def test_a_word_file_cannot_pull_in_another_file(tmp_path):
    (tmp_path / "private").write_text("private")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    body = f"{entity}<w:document {W}><w:p><w:r><w:t>Hello&e;</w:t></w:r></w:p></w:document>"
    assert read("a.docx", zipped({"word/document.xml": body})).text == "Hello\n"


@pytest.mark.parametrize("plain_lines", [0, 50_000])
@pytest.mark.parametrize("text", ["naïve résumé\n", "Peña,Muñoz,Ibáñez\n", "§ 5 Abs. 2\n", "Niccolò Foà\n"])
def test_a_few_western_letters_are_read_right(text, plain_lines):
    assert read("a.txt", ("1,plain\n" * plain_lines + text).encode("cp1252")).text.endswith(text)


@pytest.mark.parametrize("text", ["£5", "Muñoz", "Zoë", "Peña,Muñoz,Ibáñez", "GRÖßE Größe", "ação informações"])
def test_a_table_of_figures_with_one_western_word_is_read_right(text):
    assert read("a.csv", ("2024-01-01;12,5;4411\n" * 40 + text).encode("cp1252")).text.endswith(text)
