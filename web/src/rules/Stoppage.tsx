import { revision } from "../project/workspace.ts";
import { Problems } from "../ui/Problems.tsx";
import { stoppage } from "./altering.ts";

/** Some changes pass every check and still stop the game. That is told beside the control that made one. */
export function Stoppage({ name }: { name: string }) {
  if (stoppage.value?.name !== name || stoppage.value.revision !== revision.value) return null;
  const [first] = stoppage.value.problems;
  return first ? (
    <div class="refusal" role="alert">
      <p>With this the game cannot be played, so there are no odds. Change it, or put it back.</p>
      <Problems problems={[{ ...first, fix: "", notes: [] }]} hasPlaces={false} />
    </div>
  ) : null;
}
