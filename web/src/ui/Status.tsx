import type { Progress } from "../engine/answers.ts";
import type { Engine } from "../engine/engines.ts";
import type { Asked } from "../engine/useAnswer.ts";
import { Problems } from "./Problems.tsx";

export function Working({ engine, progress, onStop }: { engine: Engine; progress?: Progress; onStop?(): void }) {
  const of = progress?.total ? ` of ${progress.total.toLocaleString()}` : "";
  const how = progress ? `Working: ${progress.done.toLocaleString()}${of} ${progress.unit}` : "Working…";
  return (
    <div class="working">
      <span>{engine.isReady.value ? how : "Starting the engine…"}</span>
      {progress?.total ? (
        <progress aria-label="Progress" value={progress.done} max={progress.total} />
      ) : (
        <progress aria-label="Progress" />
      )}
      {onStop && engine.isReady.value && (
        <button type="button" onClick={onStop}>
          Stop
        </button>
      )}
    </div>
  );
}

/** Whatever stands between the designer and an answer. */
export function Status({ asked, engine }: { asked: Asked<unknown>; engine: Engine }) {
  if (asked.status === "working") return <Working engine={engine} progress={asked.progress} onStop={asked.stop} />;
  const mayHelp = asked.status === "stopped" || asked.problems[0]?.code === "engine";
  return (
    <>
      <Problems problems={asked.problems} />
      {mayHelp && (
        <div class="working">
          <span>Stopped.</span>
          <button type="button" onClick={asked.again}>
            Try again
          </button>
        </div>
      )}
    </>
  );
}
