#pragma once

#include <string>

namespace tandem::testing {

/// A Moise file, whose root goal `job` has `plan`. A `boss` may take `lead`, which is `job` itself,
/// and each `hand` must take `work`, which is the goals `a` and `b`.
inline std::string Shop(const std::string& plan = R"(<plan operator="sequence">
                            <goal id="a"/><goal id="b"/></plan>)",
                        const std::string& workers = R"(min="1" max="1")") {
  return R"(<organisational-specification id="shop" xmlns="https://moise-lang.github.io/os">
<structural-specification>
  <role-definitions>
    <role id="hand"/><role id="smith"><extends role="hand"/></role>
  </role-definitions>
  <group-specification id="team">
    <roles>
      <role id="boss" min="1" max="1"/>
      <role id="smith" min="1" max="2"/>
      <role id="guest"/>
    </roles>
    <links><link from="boss" to="hand" type="authority"/></links>
    <subgroups><group-specification id="gang" max="1">
      <roles><role id="hand" min="1"/></roles>
    </group-specification></subgroups>
    <formation-constraints><compatibility from="guest" to="hand"/></formation-constraints>
  </group-specification>
</structural-specification>
<functional-specification>
  <scheme id="order">
    <goal id="job"><argument id="Size" value="3"/>)" +
         plan + R"(</goal>
    <mission id="lead" max="1"><goal id="job"/></mission>
    <mission id="work" )" +
         workers + R"(><goal id="a"/><goal id="b"/></mission>
  </scheme>
</functional-specification>
<normative-specification>
  <norm id="n1" type="permission" role="boss" mission="lead"/>
  <norm id="n2" type="obligation" role="hand" mission="work" time-constraint="1 minute"/>
</normative-specification>
</organisational-specification>)";
}

}  // namespace tandem::testing
