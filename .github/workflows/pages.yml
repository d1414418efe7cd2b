# Publishes the static site. docs/site.md has the steps.
name: Publish the site

on:
  workflow_dispatch:
  push:
    branches: [main]
    paths: ["lessons/**"]

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: pip install -c constraints.txt .
      - run: glassnet build-site "$RUNNER_TEMP/site" ${{ hashFiles('lessons/*.y*ml') && '--lessons lessons' || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deployment
        uses: actions/deploy-pages@v5
