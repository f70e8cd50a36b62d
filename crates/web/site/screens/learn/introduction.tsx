import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  text: string;
  /** The lesson's one choice. */
  children: ComponentChildren;
}

/** The head of a lesson. */
export function Introduction({ title, text, children }: Props) {
  return (
    <>
      <div class="introduction">
        <h1>{title}</h1>
        <p>{text}</p>
      </div>
      {children}
    </>
  );
}
