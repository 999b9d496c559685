"""`render batch --data`: rows as people save them."""

import csv
import io
import json
import os
import pty
import random
import shutil
import subprocess

import pytest
from PIL import Image
from programs import RENDER, SCENES, pixels, render, save

CARD = {
    "size": [160, 60],
    "root": {
        "subviews": [
            {"id": "name", "frame": [0, 0, 120, 60], "text": "Nobody", "numberOfLines": 2},
            {"id": "face", "frame": [120, 0, 40, 40], "image": "hills.jpg", "placeholderImage": "star.png"},
        ]
    },
}
HEADER = ["name.text", "name.textColor", "face.image"]
ROWS = [['Zoë, "Z"; a\tb', "red", "star.png"], ["two\nlines", "", ""], ["007", "[0, 0, 1]", "checker.png"]]


def sheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


OBJECTS = [{key: cell or None for key, cell in zip(HEADER, row, strict=True)} for row in ROWS]
PLAIN = sheet([HEADER, *ROWS])
SAVED = {
    "plain.csv": PLAIN,
    "excel.csv": "\ufeff" + sheet([HEADER, *ROWS], lineterminator="\r\n"),
    "windows.csv": PLAIN.replace("\n", "\r\n"),
    "mac.csv": PLAIN.replace("\n", "\r"),
    "german.csv": "sep=;\n" + sheet([HEADER, *ROWS], delimiter=";"),
    "tabs.tsv": sheet([HEADER, *ROWS], delimiter="\t"),
    "unicode.txt": sheet([HEADER, *ROWS], delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "big-endian.csv": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "capitals.csv": sheet([["Name.Text", "NAME.textColor", "Face.image"], *ROWS]),
    "tabs.csv": sheet([HEADER, *ROWS], delimiter="\t", quoting=csv.QUOTE_ALL).rstrip("\n"),
    "titled.CSV": sheet([["Cards; v1.2, final", "", ""], [], HEADER, ROWS[0], ["", "", ""], [], *ROWS[1:], []]),
    "margins.csv": sheet([["", *row, ""] for row in [HEADER, *ROWS]]),
    "typed.csv": "".join(", ".join(sheet([[cell]])[:-1] for cell in row) + " \n" for row in [HEADER, *ROWS]),
    "fenced.csv": "```csv\n" + PLAIN + "```\n",
    "list.json": json.dumps(OBJECTS, indent=1),
    "nested.json": json.dumps(
        [
            {"name": {"text": ROWS[0][0], "textColor": "red"}, "face": {"image": "star.png"}},
            {"name.text": "two\nlines", "face.image": None},
            {**OBJECTS[2], "name.textColor": [0, 0, 1]},
        ]
    ),
    "lines.jsonl": "\ufeff" + "\r\n\r\n".join(map(json.dumps, OBJECTS)),
}


@pytest.fixture
def batch(tmp_path):
    shutil.copytree(SCENES / "assets", tmp_path, dirs_exist_ok=True)
    save(tmp_path / "card.json", CARD)

    def run(text, *options, name="rows.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        result = render("batch", "card.json", "out", "--data", name, *options, cwd=tmp_path, timeout=60)
        files = (path for path in (tmp_path / "out").rglob("*") if path.is_file())
        result.files = {str(path.relative_to(tmp_path / "out")): path.read_bytes() for path in files}
        return result

    run.alone = lambda *changes: render(tmp_path / "card.json", "-", *(f"--set={change}" for change in changes)).stdout
    return run


@pytest.mark.parametrize("name", SAVED)
def test_every_way_to_save_gives_the_same_pictures(batch, name):
    result = batch(SAVED[name], name=name)
    assert (result.returncode, result.stderr) == (0, "")
    changes = [[f"{key}={cell}" for key, cell in row.items() if cell] for row in OBJECTS]
    assert result.files == {f"{number}.png": batch.alone(*row) for number, row in enumerate(changes, 1)}


@pytest.mark.parametrize("seed", range(6))
def test_what_python_writes_is_read(batch, seed):
    rng = random.Random(seed)
    texts = ["x" + "".join(rng.choices('ab ,;\t"\né', k=rng.randint(0, 8))) + "y" for _ in range(8)]
    text = sheet([["name.text", "face.alpha"], *([text, 1] for text in texts)], delimiter=",;\t"[seed % 3])
    assert batch(text).files == {f"{n}.png": batch.alone(f"name.text={text}") for n, text in enumerate(texts, 1)}


@pytest.mark.parametrize(("encoding", "text"), [("windows-1252", "Zoë’s – 5 €"), ("cp1251", "Жук"), ("sjis", "東京")])
def test_an_encoding_that_is_given(batch, encoding, text):
    assert batch(f"name.text\n{text}\n".encode(encoding), "--encoding", encoding).files == {
        "1.png": batch.alone(f"name.text={text}")
    }


def test_an_encoding_that_does_not_fit(batch):
    assert 'unknown encoding "klingon"' in batch(PLAIN, "--encoding", "klingon").stderr
    assert "byte 13 is not text" in batch("name.text\nZoë\n", "--encoding", "ascii").stderr
    marked = batch("\ufeffname.text\nZoë\n", "--encoding", "latin1")
    assert marked.files == {"1.png": batch.alone("name.text=Zoë")}


def test_a_decimal_comma(batch):
    result = batch("name.text;name.font.size;name.alpha;name.center\n3,50;27,125;0,5;70,20\n")
    changes = ["name.text=3,50", "name.font.size=27.125", "name.alpha=0.5", "name.center=[70,20]"]
    assert result.files == {"1.png": batch.alone(*changes)}
    result = batch("name.font.size\tname.text\n27,5\ta\n1,500\tb\n", name="rows.tsv")
    assert result.files == {"1.png": batch.alone("name.font.size=27.5", "name.text=a")}
    assert 'line 3: name.font.size: expected a number, but found "1,500"' in result.stderr


@pytest.mark.parametrize("more", ["", "\t1"])
def test_a_tsv_cell_may_start_with_a_quote(batch, more):
    texts = ['"Hi" she said', '"open', 'a 5" disk', '"Yes" or "no"']
    text = "name.text" + more.replace("1", "face.alpha") + "".join(f"\n{text}{more}" for text in texts)
    expected = {f"{n}.png": batch.alone(f"name.text={text}") for n, text in enumerate(texts, 1)}
    assert batch(text, name="rows.tsv").files == expected


def test_an_id_that_two_views_could_mean_needs_its_own_case(batch, tmp_path):
    save(tmp_path / "card.json", {"size": [9, 9], "root": {"subviews": [{"id": "ab"}, {"id": "aB"}]}})
    assert 'no view has the id "AB"' in batch("AB.alpha\n1\n").stderr
    assert batch("aB.alpha\n1\n").returncode == 0


def test_one_column_and_a_stray_quote(batch):
    result = batch('name.text\nHi, you; all\n5" disk\n')
    assert result.files == {"1.png": batch.alone("name.text=Hi, you; all"), "2.png": batch.alone('name.text=5" disk')}


def test_spaces_count_inside_quotes_and_remarks_are_left_out(batch):
    result = batch('name.text,Remarks\n  a  ,x\n"  a",y\n')
    assert result.files == {"1.png": batch.alone("name.text=a"), "2.png": batch.alone("name.text=  a")}
    assert result.returncode == 0 and 'the column "Remarks"' in result.stderr
    assert batch("name.text,Remarks\na,x\n", "--strict").returncode == 1
    assert batch("name.text,Face\na,x\n").returncode == 1


def test_a_bad_row_is_named_by_its_line_and_the_rest_go_on(batch):
    result = batch('Title\nname.text,name.alpha\n"a\nb",1\nc,much\n"open,1\nd,1\ne,f,1\n\n"g",1\n')
    assert result.returncode == 1 and sorted(result.files) == ["1.png", "4.png", "6.png"]
    assert "3 of 6 rows failed" in result.stderr
    for words in ("line 5: name.alpha: expected a number", "line 6: a cell starts with a quote", "line 8: cell 3"):
        assert f"rows.csv: {words}" in result.stderr


def test_a_bad_json_row_is_named_by_its_line(batch):
    result = batch('[{"name.text": "a"},\n\n {"nmae.text": "b"},\n {"name.text": {"a": 1}}]', name="rows.json")
    assert sorted(result.files) == ["1.png"]
    assert 'line 3: "nmae.text": no view' in result.stderr and "line 4: name.text: expected text" in result.stderr
    result = batch('{}\n{"name.text": \n{"file": 7}\n', name="rows.jsonl")
    assert sorted(result.files) == ["1.png", "7.png"] and "rows.jsonl: line 2: expected" in result.stderr


@pytest.mark.parametrize(
    "text, words",
    [
        ("My cards\nnmae.text;face.imge\na;b\n", 'line 2: "nmae.text": no view has the id "nmae"; did you mean "name"'),
        ("name.text,name.text\na,b\n", "two columns"),
        ("name,photo\na,b\n", "a dot and a key"),
        ("name.text\n", "no rows"),
        ("name.text\nZoë\n".encode("cp1252"), "--encoding"),
        ("name.text\nZoe\n".encode("utf-16-le"), "--encoding"),
    ],
)
def test_a_fault_of_the_whole_file_is_said_once(batch, text, words):
    result = batch(text)
    assert (result.returncode, result.files) == (1, {}) and result.stderr.count(words) == 1


def test_the_file_column(batch):
    result = batch("file,name.text\nann,a\nb/c.jpg,b\nv1.2,c\n,d\n")
    formats = {name: Image.open(io.BytesIO(data)).format for name, data in result.files.items()}
    assert formats == {"ann.png": "PNG", "b/c.jpg": "JPEG", "v1.2.png": "PNG", "4.png": "PNG"}


def test_a_file_cell_neither_leaves_nor_overwrites(batch, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "out/door").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "out/same").symlink_to(tmp_path / "out")
    (tmp_path / "out/link.png").symlink_to(tmp_path / "star.png")
    names = ["9", "../x", f"{tmp_path}/elsewhere/x", "door/x", "link", "./9.png", "same/9", "a/../../x", ""]
    result = batch(sheet([["file", "name.text"], *([name, number] for number, name in enumerate(names))]))
    assert "8 of 9 rows failed" in result.stderr and result.stderr.count("already that of line 2") == 3
    assert result.files["9.png"] == batch.alone("name.text=0")
    assert not list((tmp_path / "elsewhere").iterdir()) and not (tmp_path / "x.png").exists()
    assert (tmp_path / "star.png").read_bytes() == (SCENES / "assets/star.png").read_bytes()


def test_the_summary_names_cut_text_and_missing_images(batch):
    long = "word " * 30
    result = batch(f"name.text,face.image\nok,\n{long},\n{long},gone.png\nok,gone.png\nok,\n", "--jobs", 1)
    assert result.returncode == 0 and result.stderr.count("warning") == 1
    cut, missing = result.stderr.split("note: ")[1:]
    assert "cut" in cut and cut.split("\n")[1:3] == ["  rows.csv: line 3: out/2.png", "  rows.csv: line 4: out/3.png"]
    assert "missing" in missing and "2 rows" in missing and "line 4" in missing and "line 5" in missing
    assert (pixels(result.files["5.png"]) == pixels(result.files["1.png"])).all()


def test_the_template_and_its_assets_are_read_once(batch, tmp_path):
    (tmp_path / "rows.csv").write_text("name.text,face.image\n" + "a,\nb,star.png\n" * 20)
    command = ["strace", "-f", "-e", "trace=openat", RENDER, "batch", "card.json", "out", "--data", "rows.csv"]
    opened = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert [opened.count(name) for name in ("card.json", "hills.jpg", "star.png")] == [1, 1, 1]


def test_a_terminal_shows_progress(batch, tmp_path):
    (tmp_path / "rows.csv").write_text(PLAIN)
    screen, terminal = pty.openpty()
    subprocess.run([RENDER, "batch", "card.json", "out", "--data", "rows.csv"], cwd=tmp_path, stderr=terminal)
    assert "3/3" in os.read(screen, 4096).decode()
