"""Made-up sentences for the ways of writing a quantity that the corpora seldom or never have."""

import random
import re
from collections.abc import Callable, Iterator

from nerx.plugin import Doc, Span

_FRAMES = (
    "این نشست {DAT} برگزار می‌شود .",
    "مهلت ثبت‌نام {DAT} است و تمدید نخواهد شد .",
    "نامه مورخ {DAT} به دست ما نرسیده است .",
    "قرارداد در تاریخ {DAT} امضا شد و اجرای آن {DAT} آغاز می‌شود .",
    "تاریخ انتشار : {DAT}",
    "او {DAT} به دنیا آمد .",
    "آزمون {DAT} ، {TIM} آغاز شد .",
    "{TIM} جلوی در منتظرم باش .",
    "قطار {TIM} راه افتاد و مسافران {TIM} رسیدند .",
    "قرارمون {TIM} بود ولی نیومد",
    "بهای هر سهم {MON} بالا رفت و به {MON} رسید .",
    "این گوشی رو {MON} خریدم",
    "فروش با {PCT} رشد از {MON} گذشت .",
    "تورم به {PCT} رسید .",
    "بازی با نتیجه {score} تمام شد .",
    "برای اطلاعات بیشتر با شماره {phone} تماس بگیرید .",
)
_MONTHS = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند".split()  # noqa: SIM905
_HOURS = "یک دو سه چهار پنج شش هفت هشت نه ده یازده دوازده".split()  # noqa: SIM905
_FORMS = {
    "DAT": (
        "{solar}/{mm}/{dd}",
        "{solar}/{m}/{d}",
        "{d}/{m}/{solar}",
        "{solar}-{mm}-{dd}",
        "{gregorian}-{mm}-{dd}",
        "{dd}/{mm}/{gregorian}",
        "{d} {month} {solar}",
        "{d} {month} ماه {solar}",
        "{month} {solar}",
    ),
    "TIM": (
        "ساعت {hour}",
        "ساعت {hour} {part}",
        "ساعت {hour} و نیم {part}",
        "ساعت {hour} و ربع",
        "ساعت {m} {part}",
        "ساعت {m} و {d} دقیقه",
        "ساعت {mm}:{minute}",
        "{hour} {part}",
    ),
    "MON": ("${sum}", "{sum}$", "€{sum}", "{sum} €", "£{sum}", "{sum} تومن", "{sum} هزار تومن"),
    "PCT": ("{d}%", "%{d}", "{d}.{m}%", "{d}/{m} درصد", "{d}.{m} درصد"),
    "score": ("{goals}-{goals}", "{goals} بر {goals}"),
    "phone": ("021-{digits}", "0912{digits}"),
}
_SLOT = re.compile(r"\{(\w+)\}")


def made_up(count: int) -> Iterator[Doc]:
    rng = random.Random(0)
    parts: dict[str, Callable[[], object]] = {
        "solar": lambda: rng.randint(1300, 1420),
        "gregorian": lambda: rng.randint(1950, 2040),
        "m": lambda: rng.randint(1, 12),
        "d": lambda: rng.randint(1, 31),
        "mm": lambda: f"{rng.randint(1, 12):02}",
        "dd": lambda: f"{rng.randint(1, 31):02}",
        "minute": lambda: f"{rng.randrange(60):02}",
        "month": lambda: rng.choice(_MONTHS),
        "hour": lambda: rng.choice(_HOURS),
        "part": lambda: rng.choice(("صبح", "عصر", "شب", "بعدازظهر", "بامداد")),
        "sum": lambda: f"{int(10 ** rng.uniform(0, 4.5)):,}",
        "goals": lambda: rng.randrange(6),
        "digits": lambda: rng.randrange(10**6, 10**8),
    }
    for _ in range(count):
        doc = Doc("")
        for number, piece in enumerate(_SLOT.split(rng.choice(_FRAMES))):
            text = piece
            if number % 2:
                text = _SLOT.sub(lambda slot: str(parts[slot[1]]()), rng.choice(_FORMS[piece]))
                if piece.isupper():
                    doc.spans.append(Span(len(doc.text), len(doc.text) + len(text), piece, text))
            doc.text += text
        yield doc
