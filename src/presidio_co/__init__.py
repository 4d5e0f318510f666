"""Hides personal data in Colombian chat and keeps the business."""
