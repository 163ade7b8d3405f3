"""The JavaScript as it is shipped."""

import re

_DOC_COMMENT = re.compile(rb"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)


def without_docs(script: bytes) -> bytes:
    """Leave out the JSDoc, which every browser would have to load. Line numbers are kept, for bug reports."""
    return _DOC_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)
