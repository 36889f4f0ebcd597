// What is wrong with the files, and how their examples fare.

import { Check, CircleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../engine/answers.ts";
import { clerk, solver } from "../engine/engines.ts";
import { type Asked, useAnswer } from "../engine/useAnswer.ts";
import { PlaceLink, Problems } from "../ui/Problems.tsx";
import { Status } from "../ui/Status.tsx";
import { Notes } from "../ui/Words.tsx";

const SECONDS_BESIDE_THE_EDITOR = 2;

interface Props {
  file: string;
  problems: Asked<Problem[]>;
  cure(problem: Problem): ComponentChildren;
  children: ComponentChildren;
}

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function Checks({ file, problems, cure, children }: Props) {
  const [isListed, setListed] = useState(false);
  const found = problems.answer ?? [];
  const isSound = problems.status === "done" && !found.some((each) => each.severity === "error");
  const quick = useAnswer(
    clerk,
    "editing.examples",
    isSound ? { file, seconds: SECONDS_BESIDE_THE_EDITOR } : null,
    200,
  );
  const isSlow = quick.status === "done" && quick.answer === null;
  const slow = useAnswer(solver, "editing.examples", isSlow ? { file } : null);
  const examples = isSlow ? slow : quick;
  const results = (examples.status === "done" && examples.answer) || [];
  const failed = results.filter((each) => each.problems.length);
  const verdict = found.length ? count(found.length, "problem") : "No problems";
  const tally = failed.length
    ? `${failed.length} of ${count(results.length, "example")} failed`
    : `${count(results.length, "example")} passed`;

  return (
    <div class="checks">
      <div class="bar">
        <span role="status" class="verdicts">
          {problems.status === "done" ? (
            <Verdict isGood={!found.length}>{verdict}</Verdict>
          ) : (
            <span class="quiet">Checking…</span>
          )}
          {results.length > 0 && (
            <button type="button" class="link" aria-expanded={isListed} onClick={() => setListed(!isListed)}>
              <Verdict isGood={!failed.length}>{tally}</Verdict>
            </button>
          )}
        </span>
        <span class="verdicts">{children}</span>
      </div>
      <div class="found">
        {problems.status === "failed" && <Status asked={problems} engine={clerk} />}
        <div class={problems.status === "done" ? "" : "stale"}>
          <Problems problems={found} cure={cure} />
        </div>
        {(isSlow || examples.status === "failed") && <Status asked={examples} engine={solver} />}
        {(isListed ? results : failed).map((each) => (
          <div key={each.place.file + each.name} class="example">
            <Verdict isGood={!each.problems.length}>{each.name}</Verdict> <PlaceLink place={each.place} />
            <Problems problems={each.problems} />
            <Notes notes={each.replay ? [each.replay] : []} />
          </div>
        ))}
      </div>
    </div>
  );
}

function Verdict({ isGood, children }: { isGood: boolean; children: ComponentChildren }) {
  return (
    <span class={isGood ? "verdict good" : "verdict bad"}>
      {isGood ? <Check /> : <CircleAlert />}
      {children}
    </span>
  );
}
