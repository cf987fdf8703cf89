#pragma once

#include <map>
#include <string>
#include <vector>

#include "agents/logic/term.h"
#include "agents/runtime/time.h"

namespace tandem {

/// An agent's entry in the yellow pages, or a pattern to search them with.
struct Description {
  struct Service {
    std::string name;
    std::string type;
    std::string ownership;
    std::vector<std::string> protocols;
    std::vector<std::string> ontologies;
    std::vector<std::string> languages;
    std::map<std::string, Term> properties;  ///< Ground terms.
  };

  std::string agent;  ///< Filled in when it is registered.
  std::vector<Service> services;
  std::vector<std::string> protocols;
  std::vector<std::string> ontologies;
  std::vector<std::string> languages;
  Time lease_end = kNever;

  /// Whether it has all that `pattern` has. What a pattern leaves empty matches anything, and one
  /// service must satisfy the whole of a service in it. Case counts only in properties' names.
  [[nodiscard]] bool Matches(const Description& pattern) const;
};

/// To FIPA's `df-agent-description` and back, but for the lease.
[[nodiscard]] Term ToTerm(const Description& description);
[[nodiscard]] Description DescriptionIn(const Term& frame);

}  // namespace tandem
