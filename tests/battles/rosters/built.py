"""Small rosters of our own, written as the army builders write theirs."""

import io
import json
import zipfile
from itertools import groupby
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from battles.rosters.cells import plain


def profile(name, kind, **values):
    values = [{"name": key, "$text": value} for key, value in values.items()]
    return {"name": name, "typeName": kind, "characteristics": values}


def body(name):
    return profile(name, "Trooper", M='4"', T="5", W="2", Save="3+")


def costs(values):
    return [{"name": kind, "value": value} for kind, value in values.items()]


def pick(name, kind="upgrade", pts=0, *children, number=1, also=None, **more):
    paid = costs({" Pts": pts, **(also or {})})
    node = {"name": name, "type": kind, "number": number, "costs": paid}
    return node | {"selections": list(children), **more}


def gun(name, pts=0, kind="upgrade"):
    return pick(name, kind, pts, profiles=[profile(name, "Gun", Range="12", S="9")])


def roster(*selections, **more):
    return {"name": "Night watch", "forces": [{"selections": list(selections)}], **more}


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def as_xml(tree):
    def element(tag, node):
        made = ElementTree.Element(tag)
        for key, value in node.items():
            if isinstance(value, list):
                group = ElementTree.SubElement(made, key)
                group.extend(element(key.replace("ies", "ys")[:-1], item) for item in value)
            elif key == "$text":
                made.text = value
            else:
                made.set(key, str(value))
        return made

    root = element("roster", tree | {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"})
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)


def zipped(content, *names, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method, compresslevel=1) as archive:
        for name in names or ["any.ros"]:
            archive.writestr(name, content)
    return out.getvalue()


WATCH = roster(
    pick("Game size"),
    pick(
        "Captain",
        "model",
        30,
        gun("Pistol", 4.5),
        pick("Warlord"),
        also={"Rank": 300},
        customName=" Rene\u0301e\u200a the\u2028Bold",
        profiles=[body("Captain")],
        rules=[{"name": "high morale (2)"}, {"name": "Stealthy"}],
    ),
    pick("Patrol", "unit", 80, pick("Guard", "model", number=3), profiles=[body("Guard")]),
    pick("Supply drop", pts=-5, also={"Rank": 1}),
    costs=costs({" Pts": 109.5, "Rank": 301}),
)


def _zip_of(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def as_xlsx(*, extra="", **sheets):
    """Each sheet is a list of rows. `extra` is more rows for it, as XML."""

    def cell(value, at):
        if isinstance(value, str):
            return f'<c r="{at}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{at}"><f>0+{value}</f><v>{value}</v></c>'

    def sheet(rows):
        made = "".join(
            f'<row r="{n}">'
            + "".join(cell(value, f"{chr(65 + c)}{n}") for c, value in enumerate(row))
            + "</row>"
            for n, row in enumerate(rows, start=1)
        )
        return f"<worksheet><sheetData>{made}{extra}</sheetData></worksheet>"

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def links(*targets):
        made = (f'<Relationship Id="{i}" Type="{office}/{k}" Target="{t}"/>' for i, k, t in targets)
        return f"<Relationships>{''.join(made)}</Relationships>"

    names = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    return _zip_of(
        {
            "_rels/.rels": links(("book", "officeDocument", "xl/workbook.xml")),
            "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links(
                *((name, "worksheet", f"worksheets/{name}.xml") for name in sheets)
            ),
        }
        | {f"xl/worksheets/{name}.xml": sheet(rows) for name, rows in sheets.items()}
    )


def as_ods(rows):
    """With the million empty rows that LibreOffice saves under a formatted table."""

    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    made = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    made += (
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
    )
    return _zip_of(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": '<office:document-content><table:table table:name="List">'
            f"{made}</table:table></office:document-content>",
        }
    )


def in_short(roster):
    """“Ana* 34; 2 Marine 40; +Radio 5”, where * marks the commander and + an extra."""
    parts = []
    for name, run in groupby(roster.models, key=lambda model: model.name):
        alike = list(run)
        count = f"{len(alike)} " if len(alike) > 1 else ""
        mark = "*" * sum(model.commander for model in alike)
        parts.append(f"{count}{name}{mark} {plain(sum(model.points for model in alike))}")
    return "; ".join(parts + [f"+{extra.name} {plain(extra.points)}" for extra in roster.extras])
