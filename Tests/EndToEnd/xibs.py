"""Xcode's saved frames, and small xibs for the tests to import."""

import json
import shutil
import xml.etree.ElementTree as ElementTree

from programs import SHARED, render

FOLDER = SHARED / "import/xib"


def inspected(path, *options):
    result = render("inspect", path, "--json", *options)
    assert result.returncode == 0, result.stderr
    return {view["id"]: view for view in json.loads(result.stdout)["views"]}


def misses(case, scratch):
    """Takes the frames of constrained views out of a file. Gives their count, and those that then land elsewhere."""
    source = FOLDER / case["file"]
    shutil.copytree(source.parent, scratch, dirs_exist_ok=True, copy_function=shutil.copyfile)
    tree = ElementTree.parse(source)
    root = next(element for element in tree.iter() if element.get("id") == case["root"])
    inner = {
        id(view)
        for cell in root.iter()
        if cell is not root and "reuseIdentifier" in cell.attrib
        for view in cell.iter()
    }
    saved = {}
    for element in tree.iter():
        frame = element.find("rect[@key='frame']")
        # A view with a fixed frame cannot miss, so it does not count.
        is_solved = element.get("translatesAutoresizingMaskIntoConstraints") == "NO" and not element.get("fixedFrame")
        if frame is not None and is_solved:
            saved[element] = [float(frame.get(key)) for key in ("x", "y", "width", "height")]
            element.remove(frame)
    tree.write(scratch / source.name, encoding="UTF-8")
    size = "{}x{}".format(*case["size"])
    insets = ",".join(map(str, case["safeAreaInsets"]))
    views = inspected(scratch / source.name, "--root", case["root"], "--size", size, "--safe-area", insets)
    outlets = [(outlet.get("destination"), outlet.get("property")) for outlet in tree.iter("outlet")]
    counted = [view for view in root.iter() if view in saved and view is not root and id(view) not in inner]
    missed = []
    for view in counted:
        names = [view.get("id")] + [name for target, name in outlets if target == view.get("id")]
        frame = next(views[name]["frame"] for name in names if name in views)
        if max(abs(a - b) for a, b in zip(frame, saved[view], strict=True)) > 1 + 1e-6:
            missed.append((view.tag, view.get("id"), saved[view], frame))
    return len(counted), missed


def document(objects, extra="", device="retina6_12", tools=23504):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<document type="com.apple.InterfaceBuilder3.CocoaTouch.XIB" version="3.0" toolsVersion="{tools}" targetRuntime="iOS.CocoaTouch">
    <device id="{device}" orientation="portrait" appearance="light"/>
    <objects>{objects}</objects>{extra}
</document>
"""


def storyboard(*controllers):
    scenes = "".join(f"<scene><objects>{controller}</objects></scene>" for controller in controllers)
    return document("", f"<scenes>{scenes}</scenes>").replace("<objects></objects>", "")


def controller(name, content, inside="", attributes=""):
    """`content` is a view, whose id and key it replaces."""
    content = content.replace('Item="top"', f'Item="{name}-view"').replace('id="top"', f'key="view" id="{name}-view"')
    return f'<viewController id="{name}" {attributes}>{content}{inside}</viewController>'


def pinned(name, outer="top", inset=0):
    near = "".join(tie(f"{name}.{side}", f"{outer}.{side}", inset) for side in ("leading", "top"))
    return near + "".join(tie(f"{outer}.{side}", f"{name}.{side}", inset) for side in ("trailing", "bottom"))


def cell(name, text, size=(320, 44)):
    """A table cell around one label, 10 points from each edge."""
    frame = f'<rect key="frame" width="{size[0]}" height="{size[1]}"/>'
    font = '<fontDescription key="fontDescription" style="UICTFontTextStyleBody"/>'
    label = solved("label", f"{name}-label", f'text="{text}" numberOfLines="0" textAlignment="natural"', font)
    inside = f"<subviews>{label}</subviews><constraints>{pinned(f'{name}-label', f'{name}-in', 10)}</constraints>"
    content = f'<tableViewCellContentView key="contentView" id="{name}-in">{frame}{inside}</tableViewCellContentView>'
    return f'<tableViewCell id="{name}" reuseIdentifier="{name}">{frame}{content}</tableViewCell>'


def view(subviews="", constraints="", inside="", size=(300, 200)):
    return f"""<view id="top"><rect key="frame" x="0" y="0" width="{size[0]}" height="{size[1]}"/>
    <subviews>{subviews}</subviews><constraints>{constraints}</constraints>{inside}</view>"""


def solved(tag, name, attributes="", inside=""):
    return f'<{tag} id="{name}" translatesAutoresizingMaskIntoConstraints="NO" {attributes}>{inside}</{tag}>'


def tie(first, second=None, constant=0, more=""):
    """As in tie("a.top", "top.top", 8)."""
    sides = [side.split(".") for side in (first, second) if side]
    items = " ".join(
        f'{role}Item="{item}" {role}Attribute="{attribute}"'
        for role, (item, attribute) in zip(("first", "second"), sides, strict=False)
    )
    return f'<constraint {items} constant="{constant}" {more}/>'


def corner(name, x=10, y=20):
    return tie(f"{name}.leading", "top.leading", x) + tie(f"{name}.top", "top.top", y)
