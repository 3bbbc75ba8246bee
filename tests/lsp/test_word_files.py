"""The request behind the explorer's command on a Word file."""

import docx
import pytest
from pygls.exceptions import JsonRpcException
from word_files import p, word_file

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_copy_is_commented_under_the_editors_settings(editor, folder):
    draft, copy = folder / "Q3 draft.docx", folder / "Q3 copy.docx"
    draft.write_bytes(word_file(p("The nigthly job failed, and we added a secnod database to the cluster.")))
    editor.configure(words=["nigthly"])
    answer = await editor.ask("storylint/comment", {"uri": draft.as_uri(), "output": copy.as_uri()})
    assert answer["message"].startswith("Wrote Q3 copy.docx, with the review and ")
    review, *findings = (comment.text for comment in docx.Document(copy).comments)
    assert review.startswith("Review: ")
    misspelt = [text for text in findings if text.endswith("\nRule: spelling")]
    assert misspelt == ["Suggestion: “secnod” may be misspelt.\nFix: Change to “second”\nRule: spelling"]

    for output, cause in ((draft.as_uri(), "is the draft itself"), ("untitled:a.docx", "must be files on disk")):
        with pytest.raises(JsonRpcException, match=cause):
            await editor.ask("storylint/comment", {"uri": draft.as_uri(), "output": output})
