"""The keys of evalhouse.yml for comparisons and model cards."""

from evalhouse.config_base import Section


class CardSettings(Section):
    pass
