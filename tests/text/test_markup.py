"""Every character that is typed is shown, in order, unless it is markup from the closed list."""

import re
from cProfile import Profile
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tirada.text.markup import MOST_CELLS, Annotations, to_html


class Read(HTMLParser):
    """The words that a browser shows, and the tags and attributes that it meets."""

    def __init__(self, typed):
        super().__init__()
        self.words, self.tags, self.open = "", [], []
        self.feed(str(to_html(typed)))
        self.close()

    def handle_data(self, data):
        self.words += data

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag not in ("br", "hr", "input"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


def brief(typed):
    html = re.sub(r' (rel|tabindex)="[^"]*"|\n|<span class="speech"></span>', "", to_html(typed))
    return re.sub(r'<span class="tied">(.*?)</span>', r"\1", html)


@pytest.mark.parametrize(
    "typed",
    [
        "- ¿Quién anda ahí? - pregunta Irene.\nNadie responde.",
        "—Alto —dijo—. ¿Quién va?\n–Yo.\n-Y yo.",
        "Sigilo:\n+ 2 por cobertura\n- 1 por herida",
        "[Irene]: Recibido",
        ">>Primero llegaron ellos.",
        "* suspira *",
        "* suspira *\n* se va *",
        "* Uno solo",
        "1984. Un mal año.",
        "2*3 y 4*5",
        "(2+1)*3 y (4+1)*5",
        "¯\\_(ツ)_/¯",
        "^_^ y ^_^, -_- y -_-, *_* y *.*",
        "(*) una nota y (*) otra",
        "hijo de p*** y de c***",
        "nombre_de_archivo y __init__",
        "C:\\naves\\*.txt",
        "#etiqueta\n#### Cuatro",
        "Título\n===",
        "&amp; &#10; <b>no</b> <https://>",
        "[b]sin cerrar, [/i] sin abrir, [quote]ni esto",
        "[a](javascript:alert(1)) [url=javascript:x]b[/url] [img]data:x[/img] [c](//x.test)",
        "```\nsin cerrar",
        "a | b\nc | d",
        ">",
        ">.< qué vergüenza",
    ],
)
def test_what_is_not_on_the_list_is_shown_as_typed(typed):
    read = Read(typed)
    assert read.words == typed
    assert {tag for tag, _ in read.tags} <= {"p", "br", "span"}


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("**a** *b* _c_", "<strong>a</strong> <em>b</em> <em>c</em>"),
        ("~~a~~ `*b*`", "<s>a</s> <code>*b*</code>"),
        ("***a***", "<em><strong>a</strong></em>"),
        ("**a *b***", "<strong>a <em>b</em></strong>"),
        ("**—Alto—**dijo", "<strong>—Alto—</strong>dijo"),
        ("—*¿Tú?*—", "—<em>¿Tú?</em>—"),
        ("*Lee «*esto*» ya*", "<em>Lee «esto» ya</em>"),
        ("*uno\ndos*", "<em>uno<br>dos</em>"),
        ("[b]Alto[/b], dice.", "<strong>Alto</strong>, dice."),
        ("[B][i]a[/b]b[/I]", "<strong><em>a</em></strong><em>b</em>"),
        ("[u]a[/u][s]b[/s]", "<u>a</u><s>b</s>"),
        ("[b]\na\n\nb\n[/b]", "<strong>a</strong></p><p><strong>b</strong>"),
        ("[color=#c00]a[/color]", '<span class="ink-red">a</span>'),
        ("[color=Azul]a[/color]", '<span class="ink-blue">a</span>'),
        ("[color=white]a[/color][size=100]b[/size]", "ab"),
        ("[size=150]a[/size]", '<span class="size-large">a</span>'),
        ("[*a*](https://x.test/a_(b))", '<a href="https://x.test/a_(b)"><em>a</em></a>'),
        ("(https://x.test/a_b_c).", '(<a href="https://x.test/a_b_c">https://x.test/a_b_c</a>).'),
        ("**https://x.test**", '<strong><a href="https://x.test">https://x.test</a></strong>'),
        ('[url="https://x.test"]a[/url]', '<a href="https://x.test">a</a>'),
        (
            "[img]https://x.test/a.png[/img]",
            '<a href="https://x.test/a.png">https://x.test/a.png</a>',
        ),
        ("\\*a\\* \\*\\*b** \\[b]c[/b] \\`d` \\||e||", "*a* **b** [b]c[/b] `d` ||e||"),
        ("*2\\*3*", "<em>2*3</em>"),
        ("\\> a\n\\# b\n\\---\n1\\. c", "&gt; a<br># b<br>---<br>1. c"),
    ],
)
def test_styles(typed, html):
    assert brief(typed) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("Entra.\n\n\tNadie la vio *llegar*.", "<p>Entra.</p><p>Nadie la vio <em>llegar</em>.</p>"),
        ("Fin del día.\n---", "<p>Fin del día.</p><hr>"),
        ("***\r\n * * * ", "<hr><hr>"),
        (
            "> ¿Vienes?\nNo, me quedo.",
            "<blockquote><p>¿Vienes?</p></blockquote><p>No, me quedo.</p>",
        ),
        ("# a\n### b", "<h3>a</h3><h5>b</h5>"),
        ("a:\n* b\n* c\nd", "<p>a:</p><ul><li>b</li><li>c</li></ul><p>d</p>"),
        ("3. a\n7. b", '<ol><li value="3">a</li><li value="7">b</li></ol>'),
        ("```\n  *a* [/quote]\n```", "<pre><code>  *a* [/quote]</code></pre>"),
        ('[quote="Ysa"]a[/quote]b', "<blockquote><cite>Ysa</cite><p>a</p></blockquote><p>b</p>"),
        ("[b][center]a[/center][/b]", '<div class="center"><p><strong>a</strong></p></div>'),
        (
            "|a|b|\n|-|-:|\n|1\\|2|3|4|\nfin",
            '<table><tr><th>a</th><th class="right">b</th></tr>'
            '<tr><td>1|2</td><td class="right">3</td><td>4</td></tr></table><p>fin</p>',
        ),
    ],
)
def test_blocks(typed, html):
    assert brief(typed) == html


@pytest.mark.parametrize(
    "typed", ["||Es él||", "[SPOILER]Es él[/spoiler]", "[spoiler=Quién]Es él[/spoiler]"]
)
def test_a_spoiler_is_covered(typed):
    assert re.search(r'class="spoiler"><input type="checkbox"[^>]*><span>Es él<', to_html(typed))


def test_each_line_of_speech_is_marked_as_one():
    lines = to_html("—Uno.\nCalla —o no—.\n**- Dos.**\n–Tres.").split("<br>")
    assert ['class="speech"' in line for line in lines] == [True, False, True, True]


def test_a_minus_sign_is_not_set_as_speech():
    assert "speech" not in to_html("Sigilo:\n+ 2 por cobertura\n- 1 por herida\n-2 (oscuro)")
    assert to_html("- 20 créditos - dice\n-3, creo.\n—7 marines").count("speech") == 3


def test_tables_past_the_limit_of_cells_are_shown_as_typed():
    table = "a|b\n-|-\n" + "1|2\n" * (MOST_CELLS // 2 - 1)
    assert to_html(table).count("<td>") == MOST_CELLS - 2
    assert Read(table + "1|2").words == table + "1|2"


# Each piece of markup, and the letters that no markup is made of.
MARKUP = [
    *("*", "**", "***", "_", "~~", "`", "```", "||", "|", "\\", "> ", "# ", "* ", "---", "-|-"),
    *("[b]", "[/b]", "[I]", "[/i]", "[quote]", "[/quote]", "[center]", "[/center]"),
    *("[spoiler]", "[/spoiler]", "[color=red]", "[/color]", "[url=https://t.test]", "[/url]"),
    *("[", "](https://t.test)", " https://t.test ", "\n", "\n", "\n\n", " ", " ", "\t"),
]
WORDS = ["ñ", "á", "Ж", "7", "¿", "—", "+", "<", "&", "'", '"', "😀"]
posts = st.lists(st.sampled_from(MARKUP + WORDS * 2), max_size=40).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=600)


def only(characters, text):
    return [each for each in text if each in characters]


@seeded
@given(posts)
def test_no_word_is_lost_and_nothing_is_added(typed):
    shown = Read(typed).words
    assert only(WORDS, shown) == only(WORDS, typed)
    left = iter(typed)
    assert all(each in left for each in "".join(shown.split()))


@seeded
@given(st.text("abñ7 \n.,:;¿?()[]<>&+=-—/@!", max_size=60))
def test_a_text_without_markup_loses_not_even_a_sign(typed):
    typed = "\n".join(f"a{line}" for line in typed.replace("[/", "[ /").split("\n"))
    assert Read(typed).words.split() == typed.split()


@seeded
@given(posts)
def test_a_post_can_do_nothing_but_be_read(typed):
    read = Read(typed)
    assert read.open == []
    for tag, attributes in read.tags:
        assert tag not in ("script", "img", "style", "form")
        assert attributes.keys() <= {
            "class",
            "href",
            "rel",
            "value",
            "type",
            "aria-label",
            "tabindex",
        }
        assert attributes.get("href", "https:").startswith("https:")


@seeded
@given(st.lists(st.sampled_from([*WORDS, *" \n*-–.?(", "**", " *a b*", "**c**"])).map("".join))
def test_simple_prose_is_shown_as_any_other(typed):
    assert to_html(typed) == to_html(typed, Annotations())  # which always builds the tree


def work(typed):
    """The calls made and the characters written, neither of which depends on the machine."""
    profile = Profile()
    html = profile.runcall(to_html, typed)
    return sum(entry.callcount for entry in profile.getstats()), len(html)


@settings(seeded, max_examples=60)
@given(*[st.lists(st.sampled_from(MARKUP + WORDS), max_size=5).map("".join)] * 2)
def test_work_and_output_grow_in_step_with_the_post(opening, closing):
    few, many = (work(f"{opening * times}ñ{closing * times}") for times in (30, 120))
    assert many[0] <= 5 * few[0] and many[1] <= 5 * few[1]


@pytest.mark.parametrize(
    "typed",
    [
        ("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n") * 33,
        f"[a]: https://t.test/{'a' * 24_000}\n\n" + "[a] " * 6400,
        f"[url=https://t.test/{'a' * 1900}]" + "a\n\n" * 9000 + "[/url]",
        f"[url=https://t.test/{'a' * 1900}]" + "[url=/]a[/url]*b*" * 2000 + "[/url]",
        "[" * 50_000,
        "[quote]" * 3000 + "a" + "[/quote]" * 3000,
    ],
    ids=["tables", "a definition", "a long link", "links in a link", "brackets", "quotations"],
)
def test_a_post_cannot_swell_its_page(typed):
    assert len(to_html(typed)) < 4 * len(typed)
