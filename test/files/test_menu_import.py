"""`barista menu import`: sheets as cafés and tills write them, and the cells that it refuses."""

import csv
import io
import re
import zipfile
from decimal import Decimal
from xml.sax.saxutils import escape

import pytest

from barista_dialogue.domain.order import Kind
from barista_dialogue.files.menu import check_menu

BY_SIZE = """\
Item,Category,Price,Small,Large,Allergens,Description
Café Latte,Coffee,,3.20,3.90,milk,"Mild, with foam"
Flat White,Coffee,,3.40,,,
Walnut Slice,Cakes,2.50,,,"gluten, nuts",
Apple,Snacks,0.80,,,none,
"""
BY_VARIATION = """\
Item Name,Variation Name,Description,Categories,Price,Allergens
Café Latte,Small,"Mild, with foam",Coffee,3.20,milk
Café Latte,Large,"Mild, with foam",Coffee,3.90,milk
Flat White,Small,,Coffee,3.40,
Walnut Slice,Regular,,Cakes,2.50,"gluten, nuts"
Apple,,,Snacks,0.80,none
"""
SQUARE = """\
Reference Handle,Token,Item Name,Variation Name,SKU,Description,Categories,Reporting Category,\
Item Type,Price,Online Sale Price,Archived,Sellable,Option Name 1,Option Value 1,\
Default Unit Cost,Enabled Quay,Price Quay,Modifier Set - Milk,Tax - VAT (20%)
#a,T1,Mocha,12 oz,M12,,"Drinks > Hot, Offers",Drinks,Food,3.50,,N,Y,,,0.61,Y,3.70,Y,Y
#b,T2,Mocha,16 oz,M16,,"Drinks > Hot, Offers",Drinks,Food,4.00,,N,Y,,,0.72,Y,,Y,Y
#c,T3,Muffin,Lemon,,,,Bakes (ABCDEFGHIJKLMNOPQRSTUVWX),Food,2.00,,N,Y,,,,Y,,N,N
#d,T4,Muffin,Cherry,,,,Bakes (ABCDEFGHIJKLMNOPQRSTUVWX),Food,2.25,,N,Y,,,,Y,,N,N
#e,T5,Mince Pie,Regular,,,,Bakes,Food,1.80,,Y,Y,,,,Y,,N,N
#f,T6,Soup,Regular,0071,,,,Food,variable,,N,Y,,,,Y,,N,N
#g,T7,Paper Cup,Regular,,,,,Food,0.05,,N,N,,,,Y,,N,N
"""
ACROSS = {"2.01": 2, "2.02": 3, "Little ones": 4}
"""In `ods`, these cells are merged across so many columns."""


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def is_number(cell):
    return cell.replace(".", "", 1).isdecimal()


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def xlsx(sheets, extra_row="", after="", before=""):
    """Here and in `ods`, `~` before a number gives it the format for accounts."""

    def cell(text, place):
        if text.startswith("€"):
            return f'<c r="{place}" s="1"><v>{text[1:]}</v></c>'
        if text.startswith(("~", "00")):
            return (
                f'<c r="{place}" s="{2 if "~" in text else 3}"><v>{text.lstrip("~0") or 0}</v></c>'
            )
        if is_number(text):
            return f'<c r="{place}"><v>{float(text):.17g}</v></c>'
        if text.startswith("#"):
            return f'<c r="{place}" t="e"><v>{text}</v></c>'
        if text.startswith("="):
            return f'<c r="{place}"><f>{text[1:]}</f></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(text)}</t></is></c>' if text else ""

    parts, listed, links = {}, "", ""
    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    for number, (name, text) in enumerate(sheets.items(), 1):
        rows = "".join(
            f'<row r="{r}">{"".join(cell(t, f"{chr(65 + c)}{r}") for c, t in enumerate(row))}</row>'
            for r, row in enumerate(rows_of(text), 1)
        )
        data = f"<worksheet>{before}<sheetData>{rows}{extra_row}</sheetData>{after}</worksheet>"
        parts[f"xl/worksheets/sheet{number}.xml"] = data
        state = "hidden" if name == "Old" else "visible"
        listed += f'<sheet name="{name}" sheetId="{number}" state="{state}" r:id="s{number}"/>'
        links += f'<Relationship Id="s{number}" Type="{schema}/worksheet" '
        links += f'Target="worksheets/sheet{number}.xml"/>'
    book = f'<Relationship Id="b" Type="{schema}/officeDocument" Target="xl/workbook.xml"/>'
    parts["xl/styles.xml"] = (
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.00\\ [$€-407]"/>'
        '<numFmt numFmtId="165" formatCode="0000"/></numFmts><cellXfs><xf numFmtId="0"/>'
        '<xf numFmtId="164"/><xf numFmtId="44"/><xf numFmtId="165"/></cellXfs></styleSheet>'
    )
    parts["_rels/.rels"] = f"<Relationships>{book}</Relationships>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{schema}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(parts)


def ods(text, before=""):
    def cell(text):
        kind = f'"float" office:value="{text}"' if is_number(text) else '"string"'
        inside = f"<text:p>{escape(text)}</text:p>"
        if text.startswith("€"):
            kind = f'"currency" office:currency="EUR" office:value="{text[1:]}"'
        elif text.startswith("#"):
            kind = '"float" office:value="0" table:formula="of:=1/0"'
        elif text.startswith("="):
            return f'<table:table-cell table:formula="of:{text}"/>'
        elif text.startswith("~"):
            kind = f'"float" office:value="{text[1:]}"'
            inside = f"<text:p>{'-' if text == '~0' else '9,99'}</text:p>"
        elif text in ACROSS:
            kind += f' table:number-columns-spanned="{ACROSS[text]}"'
        elif text == "Teas":
            kind += ' table:number-rows-spanned="2"'
        elif text == "twice nothing":
            return '<table:table-cell table:number-columns-repeated="2"/>'
        return f"<table:table-cell office:value-type={kind}>{inside}</table:table-cell>"

    rows = "".join(
        f'<table:table-row table:visibility="{"collapse" if "hidden" in row else "visible"}">'
        f"{''.join(map(cell, row))}</table:table-row>"
        for row in rows_of(text)
    )
    table = f'<table:table table:name="Menu">{before}{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def european(text):
    cells = [[c.replace(".", ",") if is_number(c) else c for c in row] for row in rows_of(text)]
    return "\r\n".join(map(";".join, cells))


@pytest.fixture
def run(barista, tmp_path):
    """Imports a sheet. Gives the menu and the report, or None and the error."""

    def run(content, *options):
        sheet, out = tmp_path / "sheet", tmp_path / "menu.yaml"
        sheet.write_bytes(content if isinstance(content, bytes) else content.encode())
        out.unlink(missing_ok=True)
        status, report, error = barista("menu", "import", sheet, "--out", out, *options)
        assert out.exists() == (status == 0)
        if status:
            return None, error
        menu, warnings = check_menu(out)
        assert warnings == []
        return menu, report

    return run


def test_a_row_for_each_item_becomes_a_commented_menu(run, tmp_path):
    menu, report = run(BY_SIZE, "--currency", "gbp")
    latte, white, cake, apple = menu.items.values()
    assert latte.prices == {"small": Decimal("3.20"), "large": Decimal("3.90")}
    assert (latte.name, latte.kind, latte.category) == ("Café Latte", Kind.DRINK, "coffee")
    assert latte.description == "Mild, with foam"
    assert menu.groups_of("Flat White")[0].default == "small"
    assert (cake.kind, cake.options, menu.written(cake.price)) == (Kind.SNACK, (), "£2.50")
    assert (white.contains, cake.contains, apple.contains) == (None, ("gluten", "nuts"), ())
    assert report == f"wrote {tmp_path / 'menu.yaml'}: 2 drinks, 2 snacks, 1 option group\n"
    assert (tmp_path / "menu.yaml").read_text().startswith("# ")


@pytest.mark.parametrize("layout", [BY_SIZE, BY_VARIATION], ids=["by size", "by variation"])
@pytest.mark.parametrize(
    "saved",
    [
        str,
        european,
        ods,
        lambda text: xlsx({"Menu": text, "Old": "Item,Price\nApple,9", "Notes": "ring Sam"}),
        lambda text: "\ufeffOur menu, spring\n\n" + text.replace("\n", "\n,,\n"),
        lambda text: text.partition("\n")[0].upper() + "\n" + text.partition("\n")[2],
        lambda text: text.replace("Small", "S").replace("Large", " LARGE "),
        lambda text: text + text,
        lambda text: text.replace("Coffee", "Ｃoffee.", 1).replace("3.90", "３．９"),
        lambda text: text.replace("\nWalnut", "\nCAKES\nWalnut"),
    ],
)
def test_every_layout_and_way_of_saving_gives_the_same_menu(run, layout, saved):
    assert run(saved(layout))[0] == run(BY_SIZE)[0] is not None


def test_squares_item_library(run):
    menu, report = run(SQUARE)
    mocha, muffin, soup = menu.items.values()
    assert (mocha.kind, mocha.category) == (Kind.DRINK, "hot")
    assert (mocha.priced_by, mocha.prices) == ("size", {"12 oz": Decimal("3.5"), "16 oz": 4})
    assert (muffin.category, menu.groups_of("Muffin")[0].available) == (
        "bakes",
        ("lemon", "cherry"),
    )
    assert (soup.price, soup.sku) == (None, "0071")
    for left_out in ("Mince Pie", "Paper Cup", "Price Quay", "'milk'", "`sku` of 'Mocha'", "Soup"):
        assert left_out in report


@pytest.mark.parametrize(
    ("heading", "cell", "price"),
    [
        ("Price", "£3.2", "£3.20"),
        ("Price", "3,20 €", "€3.20"),
        ("Price", "1.250,50 EUR", "€1,250.50"),
        ("Price", "$1,250.50", "$1250.50"),
        ("Price", "¥1,200", "¥1200"),
        ("Price (JPY)", "1.200", "¥1,200"),
        ("Price £", ".80", "£0.80"),
        ("Price", "kr. 35,-", "kr35.00"),
    ],
)
def test_a_price_is_read_with_its_currency(run, heading, cell, price):
    menu, _ = run(f"Item;{heading}\ntea;{cell}")
    assert menu.written(menu.items["tea"].price) == price


@pytest.mark.parametrize("saved", [ods, lambda text: xlsx({"Menu": text})], ids=["ods", "xlsx"])
def test_a_currency_may_be_a_number_format(run, saved):
    menu, _ = run(saved("Item,Price\ntea,€3.2"))
    assert menu.written(menu.items["tea"].price) == "€3.20"


@pytest.mark.parametrize(
    "cell", ["", "-", "?", "may contain nuts", "gluten free", "G, N", "1, 7", "no", "ask staff"]
)
def test_allergens_that_are_no_plain_list_are_unknown(run, cell):
    menu, report = run(f"Item;Price;Allergens\nscone;2;{cell}")
    assert menu.items["scone"].contains is None
    assert ("cell C2" in report) == (cell not in ("", "-"))


def test_what_one_variation_contains_is_not_said_of_another(run):
    menu, report = run("Item,Variation,Price,Allergens,Tags\nbun,plain,2,none,vegan\n,nutty,3,,")
    bun = menu.items["bun"]
    assert (list(bun.prices), bun.contains, bun.tags) == (["plain", "nutty"], None, ())
    assert "`contains` of 'bun'" in report


def test_sizes_run_from_small_to_large(run):
    menu, _ = run("Item,Large,Size piccolo,Medium,Small\ntea,3,,2.5,\ncortado,,1.5,,2")
    assert menu.groups["size"].available == ("small", "medium", "large", "piccolo")


def test_a_merged_cell_counts_for_all_its_rows(run):
    merged = '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
    text = "Category,Item,Price\nTeas,assam,2\n,mint,2"
    for saved in (xlsx({"Menu": text}, after=merged), ods(text)):
        assert run(saved)[0].items["mint"].category == "teas"


def test_a_workbook_is_read_as_it_is_shown(run):
    text = (
        "Item,Small,Medium,Large,SKU\nCoffees\nlatte,~3.315,~0,~3.99999,0071\nmocha,2.01,,3\n"
        "Little ones\nflapjack,2.02"
    )
    merged = "".join(f'<mergeCell ref="{cells}"/>' for cells in ("B4:C4", "A5:D5", "B6:D6"))
    hidden = '<row r="7" hidden="1"><c r="A7"><v>1</v></c><c r="B7"><v>1</v></c></row>'
    for saved in (
        xlsx({"Menu": text}, hidden, f"<mergeCells>{merged}</mergeCells>"),
        ods(f"{text}\nhidden,1"),
    ):
        menu, report = run(saved)
        latte, mocha, flapjack = menu.items.values()
        assert (latte.prices, latte.sku) == ({"small": Decimal("3.32"), "large": 4}, "0071")
        assert mocha.prices == {"small": Decimal("2.01"), "medium": Decimal("2.01"), "large": 3}
        assert (flapjack.price, flapjack.options) == (Decimal("2.02"), ())
        assert (flapjack.category, flapjack.kind) == ("little ones", Kind.SNACK)
        assert "row 7: left out, since it is hidden" in report


@pytest.mark.parametrize(
    ("text", "prices", "left_out"),
    [
        ("Item,Small,Allergens,Medium,Large\nlatte,2,milk,3,4", {"medium": 3, "large": 4}, True),
        ("Item,Price,Allergens,Price\nlatte,2,milk,3", 3, True),
        ("Item,Price,Allergens\nlatte,2,milk", 2, False),
    ],
)
def test_of_hidden_columns_only_prices_beside_others_are_left_out(run, text, prices, left_out):
    columns = '<cols><col min="2" max="3" hidden="1"/></cols>'
    collapsed = 'table:number-columns-repeated="2" table:visibility="collapse"'
    for saved in (
        xlsx({"Menu": text}, before=columns),
        ods(text, f"<table:table-column/><table:table-column {collapsed}/>"),
    ):
        menu, report = run(saved)
        latte = menu.items["latte"]
        assert (latte.prices or latte.price, list(latte.contains)) == (prices, ["milk"])
        assert ("cell B1: left out" in report) == left_out


def test_a_price_of_nothing_is_reported(run):
    assert "cell B2: 'tea' is free" in run("Item,Price\ntea,0")[1]


def test_a_name_alone_after_an_empty_row_is_a_heading(run):
    menu, report = run("Item,Price\nExtras,\nOat milk,40p\n\nKids,\nBabyccino,1")
    assert [(one.name, one.category) for one in menu.items.values()] == [("Babyccino", "kids")]
    assert "took 'Kids' for a heading" in report


@pytest.mark.parametrize("name", ["no", "a: b #c", "*x", '{"tea"}', "- 2%, iced", "<<x", "=A1"])
def test_a_name_stays_text(run, name):
    quoted = name.replace('"', '""')
    menu, _ = run(f'Item,Price,Description\ntea,2,\n"{quoted} ",2,"{quoted} x"')
    assert menu.items[name].description == f"{name} x"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Item;Price\ntea;1.234", "cell B2: 1.234 could be 1234"),
        ("Item;Price\n\ntea;£1,234", "cell B3: 1,234 could be 1234"),
        ("Item,Price\ntea,3,20", "cell B2: 3,20 may be one price"),
        ("Item,Price,Description\ntea,3,20", "cell B2: 3,20 may be one price"),
        ("Item,Small,Large\ntea,3,20,", "cell B2: 3,20 may be one price"),
        ("Item,Price\ntea,1.80p", "cell B2: '1.80p' is not a price"),
        ("Item,Price\ntea,2.333333", "cell B2: .* more decimals than can be paid"),
        ("Item,Price\ntea,-2", "cell B2: '-2' is not a price"),
        ("Item,Price\ntea,2.10/2.50", "cell B2: .* is not a price"),
        ("Item,Price\ntea,£2\nbun,€2", "cell B3: this is in €, but the menu is in £"),
        ("Item,Price\ntea,2\nTea,3", "cell B3: 'tea' has another price in B2"),
        ("Item,Price,Large\ntea,2,3", "cell B2: .* say which size"),
        ("Item,Price,\n,Small,Large\ntea,2.0,3", "cell B2: the header has two rows"),
        ("Item,Price,price\ntea,2,3", "cell C1: 'price' means the same"),
        ("Item,Price,Hours\ntea,2,mornings", "cell C2: write hours"),
        ("Item,Price,Recommended\ntea,2,perhaps", "cell C2: .* yes or no"),
        ("Item,Price,Aliases\ntea,2,\nchai,2,tea", "cell C3: .* stands for 'tea' in row 2"),
        ("Item,Price\n" + "t" * 101 + ",2", "cell A2: .* the limit is 100"),
        ("Item,Price\nt\x1bea,2", "cell A2: .* control character"),
        ('Item,Price\ntea,2\n"bun,2\n', "row 3: this is not valid CSV"),
        ("tea,2", "has no header"),
        ("", "has no header"),
        ("Item,Price\ncafé,2".encode("cp1252"), "not UTF-8"),
        (b"PK\x03\x04 cut short", "cannot read the workbook"),
        (
            xlsx({"Menu": "Item,Small,Large\ntea,2,#REF!"}),
            "'Menu': cell C2: this formula",
        ),
        (
            xlsx({"Menu": "Item,Small,Large\ntea,2,=B2+1"}),
            "'Menu': cell C2: this formula",
        ),
        (ods("Item,Small,Medium,Large\ntea,twice nothing,#DIV/0!"), "cell D2: this formula"),
        (ods("Item,Small,Large\ntea,2,=B2+1"), "'Menu': cell C2: this formula"),
        (xlsx({"Menu": BY_SIZE}, '<row r="999999"><c r="XFD999999"><v>1</v></c></row>'), "limit"),
        ("Item,Price\n" + "".join(f"tea {n},2\n" for n in range(1001)), "A1002: .* limit is 1,000"),
        ("Item,Price\n" + "tea,2\n" * 10_000, "limit of 10,000 rows"),
        ("Item,Price\n" + " " * 6_000_000, "limit of 5 MB"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_what_cannot_be_read_for_sure_is_refused(run, content, message):
    menu, error = run(content)
    assert menu is None
    assert re.fullmatch(f"error: .*{message}.*\n", error)


def test_the_blank_sheet_has_only_columns_that_are_read(run, barista, tmp_path):
    assert barista("menu", "blank", tmp_path / "blank.csv")[0] == 0
    blank = (tmp_path / "blank.csv").read_text(encoding="utf-8")
    assert "no items" in run(blank)[1]
    rows = "Fizz 33,drink,cold,£2,,,,sharp,pop,sweet,none,yes,09:00-17:00,lemonade,F1\n"
    menu, report = run(blank + rows + "tea,,,,1,2,3\n")
    fizz = menu.items["Fizz 33"]
    assert (fizz.kind, fizz.aliases, fizz.sku) == (Kind.DRINK, ("pop", "lemonade"), "F1")
    assert fizz.recommended and fizz.hours and fizz.tags == ("sweet",)
    assert report.count("\n") == 1


def test_nothing_is_overwritten(barista, tmp_path):
    sheet, kept = tmp_path / "sheet.csv", tmp_path / "kept"
    sheet.write_text(BY_SIZE, encoding="utf-8")
    kept.write_text("mine")
    for command in (("import", sheet, "--out", kept), ("blank", kept)):
        status, _, error = barista("menu", *command)
        assert (status, kept.read_text()) == (1, "mine")
        assert "exists already" in error


def test_a_heading_is_the_category_of_the_rows_below_and_extras_are_left_out(run):
    rows = "HOT DRINKS,\nBabyccino,80p\nEXTRAS,\nOat milk,40p\nFood:,\nSoup,\nFruit Pot,£2.50"
    menu, notes = run(f"Item,Price\n{rows}")
    assert [(one.name, one.kind, one.category, one.price) for one in menu.items.values()] == [
        ("Babyccino", Kind.DRINK, "hot drinks", Decimal("0.80")),
        ("Fruit Pot", Kind.SNACK, "food", Decimal("2.50")),
    ]
    assert "'Oat milk': it is an extra" in str(notes)


def test_a_full_stop_after_a_name_makes_no_second_item(run):
    menu, _ = run(BY_VARIATION.replace("Latte,Small", "Latte.,Small"))
    assert menu.items == run(BY_VARIATION)[0].items
