<?xml version="1.0"?>
<!-- A made-up arm unlike a Panda: four joints, one of them continuous, and a low jerk limit. -->
<robot name="stacker">
  <link name="floor"/>
  <joint name="bolts" type="fixed">
    <parent link="floor"/> <child link="plinth"/> <origin xyz="0 0 0.1"/>
  </joint>
  <link name="plinth">
    <collision><geometry><box size="0.06 0.08 0.2"/></geometry></collision>
  </link>
  <joint name="swing" type="continuous">
    <parent link="plinth"/> <child link="turret"/> <origin xyz="0 0 0.1"/> <axis xyz="0 0 2"/>
    <limit velocity="2" acceleration="6" jerk="40" effort="50"/>
  </joint>
  <link name="turret"/>
  <joint name="shoulder" type="revolute">
    <parent link="turret"/> <child link="boom"/> <origin xyz="0 0 0.1"/> <axis xyz="0 1 0"/>
    <limit lower="-2" upper="2" velocity="1.5" acceleration="5" jerk="40" effort="50"/>
  </joint>
  <link name="boom">
    <collision>
      <origin xyz="0 0 0.2"/> <geometry><cylinder radius="0.03" length="0.4"/></geometry>
    </collision>
  </link>
  <joint name="elbow" type="revolute">
    <parent link="boom"/> <child link="jib"/> <origin xyz="0 0 0.4"/> <axis xyz="0 1 0"/>
    <limit lower="-2.8" upper="2.8" velocity="2" acceleration="8" jerk="60" effort="30"/>
  </joint>
  <link name="jib">
    <collision>
      <origin xyz="0 0 0.175"/> <geometry><cylinder radius="0.02" length="0.35"/></geometry>
    </collision>
  </link>
  <joint name="wrist" type="revolute">
    <parent link="jib"/> <child link="hand"/> <origin xyz="0 0 0.35"/> <axis xyz="0 -1 0"/>
    <limit lower="-2.5" upper="2.5" velocity="3" acceleration="10" jerk="80" effort="10"/>
  </joint>
  <link name="hand">
    <inertial>
      <mass value="1"/> <inertia ixx="0.01" iyy="0.01" izz="0.01" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="mount" type="fixed">
    <parent link="hand"/> <child link="flange"/> <origin xyz="0 0 0.04"/>
  </joint>
  <link name="flange">
    <inertial>
      <mass value="3"/> <inertia ixx="0.02" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><sphere radius="0.02"/></geometry>
      <material name="orange"><color rgba="1 0.5 0 1"/></material>
    </visual>
  </link>
</robot>
