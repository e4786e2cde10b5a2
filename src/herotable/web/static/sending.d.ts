export function get(url: string, options?: RequestInit): Promise<Response>;
