import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

interface Props {
  title: ComponentChildren;
  aside?: ComponentChildren;
  style?: string;
  /** It opens or shuts whenever this changes. */
  isOpen?: boolean;
  children: ComponentChildren;
}

/** What is inside is only rendered while it is open. */
export function Fold({ title, aside, style = "", isOpen = false, children }: Props) {
  const [isShown, setShown] = useState(isOpen);
  useEffect(() => setShown(isOpen), [isOpen]);
  return (
    <details class={`fold ${style}`} open={isShown} onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary>
        <span class="title">{title}</span> {aside !== undefined && <span class="aside">{aside}</span>}
      </summary>
      {isShown && <div class="inside">{children}</div>}
    </details>
  );
}
