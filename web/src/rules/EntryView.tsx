import type { Entry } from "../engine/answers.ts";
import { clerk } from "../engine/engines.ts";
import { useAnswer } from "../engine/useAnswer.ts";
import { Fold } from "../ui/Fold.tsx";
import { PlaceLink } from "../ui/Problems.tsx";
import { Status } from "../ui/Status.tsx";
import { Notes, Words } from "../ui/Words.tsx";

/** A rule or an action, in words. */
export function EntryView({ entry, sort, who }: { entry: Entry; sort: string; who?: string }) {
  const facts = [who, entry.cost && `Cost: ${entry.cost}`, entry.cite].filter(Boolean);
  return (
    <article class="entry">
      <h3>
        {entry.name} {entry.house_rule && <span class="tag own">house rule</span>}
      </h3>
      <p>
        <Words text={entry.text} />
      </p>
      <Notes notes={[...entry.amended, ...(entry.ruling ? [`Ruling: ${entry.ruling}`] : [])]} style="small" />
      <p class="quiet small">{facts.join(" · ")}</p>
      <Fold title={entry.limits?.length ? "Its limits and script" : "Its script"}>
        <ul class="small">
          {[...(entry.cost_modifiers ?? []), ...(entry.limits ?? [])].map((each) => (
            <li key={each}>{each}</li>
          ))}
        </ul>
        <Script name={entry.id} sort={sort} />
      </Fold>
    </article>
  );
}

function Script({ name, sort }: { name: string; sort: string }) {
  const asked = useAnswer(clerk, "rulebook.script", { name, sort });
  if (!asked.answer) return <Status asked={asked} engine={clerk} />;
  const { script, hook } = asked.answer;
  return (
    <>
      {script && <pre>{script}</pre>}
      <PlaceLink place={asked.answer} />
      {hook && <p class="quiet small">To change it, start from this in your house rule’s file:</p>}
      {hook && <pre>{hook}</pre>}
    </>
  );
}
