export function reopenAfterReload(dialog: HTMLDialogElement): void;
