/**
 * Adds a lazily loaded chunk's styles. They are imported as text, because esbuild merges any other
 * imported style sheet into the page's own.
 */
export function adoptStyles(css: string): void {
  const styleSheet = new CSSStyleSheet();
  styleSheet.replaceSync(css);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, styleSheet];
}
