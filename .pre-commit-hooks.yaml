- id: storylint
  name: storylint
  description: Check the depth and flow of case studies and incident reports.
  entry: storylint check
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rmd|txt|text|docx)$
  # One process loads the model once, and already uses every core.
  require_serial: true
