// What the sandbox sends its page.

export interface User { id: string; global_name: string; bot?: boolean; admin: boolean }

export interface Channel {
  id: string; type: number; name: string; guild_id?: string; parent_id?: string;
  locked: boolean; denied: number; absent: boolean; commandsOnly: boolean;
}

export interface Choice { name: string; value: string }

export interface Command {
  type: number; name: string; description: string; autocomplete: boolean;
  choices: Choice[] | null; options: Command[] | null;
}

export interface Control {
  type: number; custom_id: string; style?: number; label?: string; disabled?: boolean; emoji?: { name: string };
  placeholder?: string; options?: { label: string; value: string; default?: boolean }[];
}

export interface Attachment { name: string; alt: string }

export interface Message {
  id: string; content: string; edits: number; only?: string; pinged: string[] | null;
  files: Attachment[] | null; components: { components: Control[] }[] | null;
}

export interface State {
  application: string; activities: boolean; unverified: boolean; changes: number; user: string; channel: string;
  roles: { id: string; name: string }[];
  /** Who is in the Activity, by channel. */
  participants: Record<string, string[]>;
  users: User[]; channels: Channel[]; commands: Command[]; messages: Message[]; problems: string[];
  traffic: { requests: number; injected: number; refused: number; invalid: number; logins: number };
}

export interface Act { line?: string; suggest?: string; message?: string; control?: string; values?: string[] }

export interface Answer { type: number; opens: boolean; choices: Choice[] | null }

export interface Wish {
  delete?: string; locked?: boolean; installed?: boolean; commandsOnly?: boolean; denied?: number;
  activities?: boolean; unverified?: boolean; restart?: boolean;
}
