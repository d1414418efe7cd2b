import "katex/dist/katex.css";
import katex from "katex";
import { useLayoutEffect, useRef } from "preact/hooks";

export function Tex({ children }: { children: string }) {
  const elementRef = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (elementRef.current)
      katex.render(`\\displaystyle ${children}`, elementRef.current, {
        strict: false,
        throwOnError: false,
      });
  }, [children]);
  return <span class="tex" ref={elementRef} />;
}
