"""Real PDFs for the tests, typeset in columns."""

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=12, spaceAfter=5)
STYLES = {
    "#": ParagraphStyle("part", BODY, fontName="Helvetica-Bold", fontSize=18, leading=22),
    "##": ParagraphStyle("move", BODY, fontName="Helvetica-Bold", fontSize=12, leading=15, keepWithNext=1),
    "-": ParagraphStyle("item", BODY, leftIndent=12, spaceAfter=1),
}


def typeset(path, lines, columns=2, height=300, footed=True, **options):
    """Each line is a paragraph in ReportLab's markup. A heading or an item starts as in Markdown."""

    def frame(canvas, document):
        canvas.setFont("Times-Roman", 8)
        canvas.drawString(30, 12, f"The Night Shift, page {document.page}" * footed)

    width, story = 540 / columns, []
    for line in lines:
        mark, _, rest = line.partition(" ")
        style = STYLES.get(mark)
        story.append(
            Paragraph(rest if style else line, style or BODY, bulletText="•" if mark == "-" else None)
        )
    frames = [Frame(30 + width * at, 36, width, height - 60, rightPadding=12) for at in range(columns)]
    template = PageTemplate(frames=frames, onPage=frame)
    document = BaseDocTemplate(str(path), pagesize=(600, height), pageTemplates=[template], **options)
    document.build(story)
    return path
