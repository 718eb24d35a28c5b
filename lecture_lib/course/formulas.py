"""Finding the code and the maths in Markdown, as Jupyter does."""

import re

# No formula runs past a blank line, and a $ inside \text{…} ends none.
TEX = r"(?>\\text\{[^{}\n]*\}|\\.|[^\\$\n]|\n(?![ \t]*\n))"
PIECE = re.compile(
    rf"""(?P<code>
        ^[ \t>]* (?P<fence>`{{3,}}|~{{3,}}) [^`\n]*\n .*? (?:^[ \t>]*(?P=fence)|\Z)
        | (?<!\\) (?P<ticks>`+) [^\n]*? (?P=ticks))
    | (?P<dollar> \\\\?\$)
    | (?:\$\$|\\\\\[) (?P<display> (?:{TEX}|\$(?!\$))+? ) (?:\$\$|\\\\\])
    | (?P<environment> \\begin\{{(?P<name>[a-zA-Z]+\*?)\}} (?:{TEX}|\$)*? \\end\{{(?P=name)\}})
    | (?:\$|\\\\\() (?P<inline> {TEX}+? ) (?:\$|\\\\\))""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
