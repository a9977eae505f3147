"""An OpenDocument spreadsheet gives what its cells show."""

from io import BytesIO
from zipfile import ZipFile

from native_host.documents.readers.child import parse
from native_host.documents.readers.source import Source

KIND = "application/vnd.oasis.opendocument.spreadsheet"
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest")
)


def cell(kind, value, shown, times=1):
    return (
        f'<table:table-cell office:value-type="{kind}" office:value="{value}" table:number-columns-repeated="{times}">'
        f"<text:p>{shown}</text:p></table:table-cell>"
    )


def test_shares_money_and_leading_zeros_are_read_as_shown():
    cells = cell("percentage", 0.15, "15%", 2) + cell("currency", 1234.5, "$1,234.50") + cell("float", 2134, "02134")
    rows = (
        '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>'
        '<table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="3"/>'
        f"{cells}{cell('float', 0.126, '0.13')}</table:table-row>"
    )
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", KIND)
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {SPACES}></manifest:manifest>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {SPACES}><office:body><office:spreadsheet><table:table table:name="Rates">'
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    document = parse(Source("a.ods", file.getvalue(), lambda *_: None))
    assert document.text.splitlines()[-2:] == ["15%\t15%\t$1,234.50\t02134\t0.126"] * 2
