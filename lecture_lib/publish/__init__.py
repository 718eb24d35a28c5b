"""From a folder of lessons to slides, a web book and PDFs."""
