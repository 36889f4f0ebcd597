import { useEffect, useRef, useState } from "preact/hooks";
import type { Table } from "../engine/answers.ts";
import { solver } from "../engine/engines.ts";
import { Lines } from "../ui/Lines.tsx";
import { Problems } from "../ui/Problems.tsx";
import { Working } from "../ui/Status.tsx";
import { Notes } from "../ui/Words.tsx";
import type { Sitting } from "./useSitting.ts";

const MOST_LINES = 200;

/** What has just happened. In brief, it leaves out the rules that led there. */
export function News({ table, sitting }: { table: Table; sitting: Sitting }) {
  const [isInFull, setInFull] = useState(false);
  const log = useRef<HTMLDivElement>(null);
  const fresh = table.lines.slice(table.lines_seen);
  const lines = (isInFull ? fresh : table.brief).slice(-MOST_LINES);

  // biome-ignore lint/correctness/useExhaustiveDependencies: how it came out matters most, and is last
  useEffect(() => {
    log.current?.scrollTo(0, table.said.length || table.has_news ? 0 : log.current.scrollHeight);
  }, [table, sitting.isBusy]);

  return (
    <div
      ref={log}
      class={table.ending ? "news last" : "news"}
      role="log"
      aria-label="What has just happened"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
    >
      <Notes notes={table.notes} />
      {table.said.length > 0 && <pre>{table.said.join("\n")}</pre>}
      {!table.said.length && fresh.length + table.brief.length > 0 && !sitting.problems.length && (
        <>
          <Lines lines={lines} />
          <button type="button" class="link" onClick={() => setInFull(!isInFull)}>
            {isInFull ? "In brief" : "Why? Tell it in full"}
          </button>
        </>
      )}
      <Problems problems={sitting.problems} hasPlaces={false} />
      {sitting.isStopped && <p>Stopped. The game is as it was before that move.</p>}
      {sitting.isBusy && <Working engine={solver} progress={sitting.progress} onStop={sitting.stop} />}
    </div>
  );
}
