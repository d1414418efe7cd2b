import type { ComponentChildren } from "preact";

export function ScrollingTable({
  headings,
  children,
}: {
  headings: string[];
  children: ComponentChildren;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrollable region needs keyboard focus
    <div class="leaderboard class-table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading, index) =>
              heading ? <th key={index}>{heading}</th> : <td key={index} />,
            )}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
