export function warn(message: string): void;
export function refold(root: ParentNode): void;
export function takeFiles(files: FileList): boolean;
