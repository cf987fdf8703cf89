#pragma once

#include <string>
#include <unordered_map>

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include "agents/observation/observed.h"

namespace tandem::recording {

/// The tables for people, who cannot read a payload in the sqlite3 shell. A replay never uses them.
class ReadableTables {
 public:
  class Row;

  static void Create(SQLite::Database& database);

  /// `database` must have the tables, and outlive it.
  explicit ReadableTables(const SQLite::Database& database);

  /// Does nothing for a topic that has no table.
  void Add(const Observation& observation);

 private:
  struct Table {
    SQLite::Statement insert;
    void (*add)(const Observation&, Row&);
  };

  std::unordered_map<std::string, Table> by_topic_;
};

}  // namespace tandem::recording
