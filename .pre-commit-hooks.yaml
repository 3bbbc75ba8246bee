- id: storylint
  name: storylint
  description: Check the depth and flow of case studies and incident reports.
  entry: storylint check
  language: python
  # Not HTML: a file that is named is always checked, and most HTML files are no drafts.
  files: (?i)\.(md|markdown|mdx|qmd|rmd|txt|text|docx|rst|rest|adoc|asciidoc)$
  # One process loads the model once, and already uses every core.
  require_serial: true
- id: storylint-fix
  name: storylint fix
  description: Make the fixes that have one right answer in case studies and incident reports.
  entry: storylint fix
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|rmd|txt|text|rst|rest|adoc|asciidoc)$
  require_serial: true
