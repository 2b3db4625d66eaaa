from evalhouse.readers.format import Format

FORMATS: tuple[Format, ...] = ()
