/** Users, and what they write: chat messages and journals. */

import { Collection } from "./collection.mjs";
import { collections, Document, OWNERSHIP } from "./document.mjs";
import { unmodelled } from "./strict.mjs";
import { query } from "./wire.mjs";

export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };

export class User extends Document {
  static documentName = "User";

  active = false;
  #targets = new Set();

  get isGM() {
    return this.role >= ROLES.ASSISTANT;
  }

  get isSelf() {
    return this.id === query.get("user");
  }

  get isActiveGM() {
    return collections.User.activeGM === this;
  }

  get character() {
    return collections.Actor.get(this._source.character) ?? null;
  }

  get targets() {
    return this.isSelf ? this.#targets : unmodelled("Another user's targets");
  }

  getUserLevel(user = game.user) {
    return user === this ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }
}

export class Users extends Collection {
  get activeGM() {
    const candidates = this.filter((user) => user.active && user.isGM);
    return candidates.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  constructor(data, options) {
    super({ author: query.get("user"), timestamp: Date.now(), ...data }, options);
  }

  get author() {
    return collections.User.get(this._source.author) ?? null;
  }

  get isAuthor() {
    return this.author === game.user;
  }

  get alias() {
    return this.speaker.alias || (this.author?.name ?? "");
  }

  get visible() {
    return !this.whisper.length || this.isAuthor || this.whisper.includes(game.user.id);
  }

  getUserLevel(user = game.user) {
    return user === this.author ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }
}

export class JournalEntry extends Document {
  static documentName = "JournalEntry";
}

export class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";
}
