import { CircleAlert, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Place, Problem } from "../engine/answers.ts";
import { isSave } from "../project/model.ts";
import { goTo } from "../shell/place.ts";
import { capital, Notes, Words } from "./Words.tsx";

const MOST = 50;

export const inWords = ({ summary, fix }: Problem) => capital(fix ? `${summary}; ${fix}` : summary);

interface Props {
  problems: Problem[];
  /** Where the places would be in a text that was never kept, they are left out. */
  hasPlaces?: boolean;
  cure?(problem: Problem): ComponentChildren;
}

export function Problems({ problems, hasPlaces = true, cure }: Props) {
  if (!problems.length) return null;
  return (
    <ul class="problems">
      {problems.slice(0, MOST).map((each, at) => (
        <li key={at} class={each.severity}>
          {each.severity === "error" ? <CircleAlert /> : <TriangleAlert />}
          <div>
            <p>
              <span class="unseen">{each.severity}: </span>
              <Words text={inWords(each)} /> {hasPlaces && <PlaceLink place={each.place} />}
            </p>
            {each.related.slice(0, 8).map(({ place, words }, at) =>
              hasPlaces || each.code === "refused" ? (
                <p key={at} class="small">
                  <Words text={capital(words)} /> {hasPlaces && <PlaceLink place={place} />}
                </p>
              ) : null,
            )}
            <Notes notes={each.notes} />
            {cure?.(each)}
          </div>
        </li>
      ))}
      {problems.length > MOST && <li>And {problems.length - MOST} more.</li>}
    </ul>
  );
}

export function PlaceLink({ place }: { place: Pick<Place, "file" | "line"> | null }) {
  if (place && isSave(place.file)) return <span class="quiet small">{place.file}</span>; // the editor opens none
  return (
    place && (
      <button type="button" class="link" onClick={() => goTo(place)}>
        {place.file.replace("bundled:", "")}, line {place.line}
      </button>
    )
  );
}
