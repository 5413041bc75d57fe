"""Finds what went wrong in a world. It needs no model, and changes nothing. See docs/correction.md."""

from citysim_app.correction.audit.auditor import Audit, audit
from citysim_app.correction.audit.findings import Finding, Kind
from citysim_app.correction.audit.labelling import rule_labels
from citysim_app.correction.audit.live import LiveAudit

__all__ = ["Audit", "Finding", "Kind", "LiveAudit", "audit", "rule_labels"]
