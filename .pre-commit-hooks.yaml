- id: storylint
  name: storylint
  description: Check the depth and flow of case studies and incident reports.
  entry: storylint check
  language: python
  # Not HTML: a file that is named is always checked, and most HTML files are no drafts.
  files: (?i)\.(md|markdown|mdx|qmd|rmd|txt|text|docx|rst|rest|adoc|asciidoc)$
  # One process loads the model once, and already uses every core.
  require_serial: true
