"""Difficulty and defects of a collection. `report.audit_document` is the way in."""
