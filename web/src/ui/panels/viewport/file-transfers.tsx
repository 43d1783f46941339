import { X } from "lucide";
import { IconButton } from "../controls/button";
import { useEditor } from "../editor-context";

/** A progress bar for each file that is on its way up or down. */
export function FileTransfers() {
  const { uploads, level } = useEditor();
  const loads = [...level.assets.statuses.value].flatMap(([hash, status]) =>
    status.stage === "loading" ? [{ hash, ...status }] : [],
  );

  return (
    <>
      {uploads.transfers.value.map(({ id, name, share, cancel }) => (
        <div key={id} class="chip transfer">
          <span>Uploading “{name}”</span>
          <progress aria-label={`Uploading ${name}`} value={share} />
          <IconButton label="Cancel the upload" icon={X} onPress={cancel} />
        </div>
      ))}
      {loads.slice(0, 3).map(({ hash, name, share }) => (
        <div key={hash} class="chip transfer">
          <span>Loading {name}</span>
          <progress aria-label={`Loading ${name}`} value={share} />
        </div>
      ))}
    </>
  );
}
