<?xml version="1.0" encoding="UTF-8"?>
<organisational-specification id="shop" os-version="0.8" xmlns="http://moise.sourceforge.net/os">
  <structural-specification>
    <group-specification id="crew">
      <roles><role id="packer" min="1" max="1"/></roles>
    </group-specification>
  </structural-specification>
  <functional-specification>
    <scheme id="day">
      <goal id="work">
        <plan operator="sequence"><goal id="open"/><goal id="pack" ttf="5 minutes"/></plan>
      </goal>
      <mission id="packing" min="1" max="1"><goal id="open"/><goal id="pack"/></mission>
    </scheme>
  </functional-specification>
  <normative-specification>
    <norm id="must_pack" type="obligation" role="packer" mission="packing"/>
  </normative-specification>
</organisational-specification>
