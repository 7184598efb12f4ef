export function FileButton({
  label,
  accept,
  multiple,
  onFiles,
}: {
  label: string;
  accept?: string;
  multiple?: boolean;
  onFiles(files: File[]): void;
}) {
  return (
    <label className="button">
      {label}
      <input
        className="unseen"
        type="file"
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          // Otherwise choosing the same file again, once mended, would do nothing.
          target.value = '';
        }}
      />
    </label>
  );
}
