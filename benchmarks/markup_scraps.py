"""Pieces of each format's markup, for the fuzzer to type into a draft."""

RST = (
    *("\n\n", "\n", "   ", "\t", "*", "**", "``", "`", "`_", "_", "\\", "\\ ", "|x|", "::", "::\n\n   code\n\n"),
    *(
        "\n====\n",
        "\n-----------\n",
        "- ",
        "#. ",
        "1. ",
        "(a) ",
        "| ",
        ":Date: ",
        ":storylint: off\n",
        ">>> ",
        "..\n\n",
    ),
    *(":ref:`a <b>`", "`a <https://x.test>`__", "[#]_", ".. [#] A note.\n", ".. _label:\n\n", ".. |x| replace:: y\n"),
    *(".. note:: ", ".. only:: internal\n\n   ", ".. code-block:: sh\n\n   ", ".. image:: a.png\n   :alt: b\n"),
    *(".. todo:: ", ".. rubric:: ", ".. meta::\n   :description: Teh end.\n", ".. storylint-disable spelling\n"),
    *("+----+----+\n| a  | b  |\n+====+====+\n", "| c  | It broke. |\n", "=== ===\na   b\n=== ===\n", "=== ===\n"),
    *(".. list-table::\n\n   * - a\n     - ", '.. csv-table::\n   :header: a, b\n\n   "c", ', "[TODO: a]"),
)
ASCIIDOC = (
    *("\n\n", "\n", "  ", "\t", "*", "**", "_", "`", "#", "+", "++", "^", "~", "\\", " +\n", "\n+\n", "{x}", "{nbsp}"),
    *(
        "== ",
        "= ",
        "* ",
        "** ",
        ". ",
        "1. ",
        "* [x] ",
        "Term:: ",
        "NOTE: ",
        "> ",
        "// ",
        ".Title\n",
        "[[id]]",
        "[.lead]\n",
    ),
    *(
        "\n----\n",
        "\n====\n",
        "\n____\n",
        "\n--\n",
        "\n****\n",
        "\n////\n",
        "\n|===\n",
        "\n,===\n",
        "|",
        " 2+|",
        " .2+|",
    ),
    *("[source]\n", "[quote, Ann Lee]\n", '[cols="2"]\n', "\nifdef::a[]\n", "\nendif::[]\n", "ifdef::a[It broke.]\n"),
    *(
        ":x: y\n",
        ":storylint: off\n",
        ":description: Teh end.\n",
        "image::a.png[]\n",
        "https://x.test[",
        "]",
        "<<a,b>>",
    ),
    *("footnote:[A note.]", "&amp;", '"`', '`"', "\n// storylint-disable spelling\n", "[TODO: a]", "\n'''\n"),
)
HTML = (
    *("\n", "<", ">", "&", "&amp;", "&nbsp;", "&#8217;", "&#x1F525;", "&#0;", "<br>", "<br/>", "<hr>", "<img src=a>"),
    *(
        f"<{slash}{tag}>"
        for slash in ("", "/")
        for tag in "p div span b i code pre ul ol li h1 h2 table tr td th".split()
    ),
    *(
        "<blockquote>",
        "<main>",
        "<script>",
        "</script>",
        "<sup>",
        "<aside>",
        "</aside>",
        '<td colspan="2" rowspan="2">',
    ),
    *(
        "<!--",
        "-->",
        "<!-- storylint-disable spelling -->",
        "<![if a]>",
        "<![CDATA[a]]>",
        "<?a?>",
        '<a href="a b">',
        "</a>",
    ),
    *('<meta name="description" content="Teh end.">', '<meta name="storylint" content="off">', '<span class="c3">'),
    *('<div class="confluence-information-macro">', "<ac:task-list><ac:task>", '<time datetime="2026-05-04"/>'),
    *("*", "**", "`", "|", "# ", "- ", "[a](b)", "\\", "[TODO: a]"),
)
MARKUP_SCRAPS = {"rst": RST, "asciidoc": ASCIIDOC, "html": HTML}
