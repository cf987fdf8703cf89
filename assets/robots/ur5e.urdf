<?xml version="1.0"?>
<!--
  A Universal Robots UR5e. docs/arms.md gives the sources of its figures.

  Each collision capsule is written as a cylinder and its two end spheres. The attributes
  `acceleration` and `jerk` extend URDF's <limit>.
-->
<robot name="ur5e">
  <material name="housing"><color rgba="0.33 0.34 0.36 1"/></material>
  <material name="tube"><color rgba="0.8 0.81 0.83 1"/></material>
  <material name="cap"><color rgba="0.55 0.71 0.84 1"/></material>

  <link name="base">
    <inertial>
      <origin xyz="0 0 0.05"/> <mass value="4"/>
      <inertia ixx="0.008" iyy="0.008" izz="0.009" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.01"/>
      <geometry><cylinder radius="0.075" length="0.02"/></geometry> <material name="tube"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.0595"/>
      <geometry><cylinder radius="0.06" length="0.079"/></geometry> <material name="housing"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.015"/>
      <geometry><cylinder radius="0.08" length="0.03"/></geometry>
    </collision>
    <collision><origin xyz="0 0 0"/><geometry><sphere radius="0.08"/></geometry></collision>
    <collision><origin xyz="0 0 0.03"/><geometry><sphere radius="0.08"/></geometry></collision>
  </link>

  <joint name="shoulder_pan" type="revolute">
    <parent link="base"/> <child link="shoulder"/>
    <origin xyz="0 0 0.1625" rpy="0 0 3.14159265359"/> <axis xyz="0 0 1"/>
    <limit lower="-6.2832" upper="6.2832" velocity="3.1416" acceleration="10" jerk="5000" effort="150"/>
  </joint>
  <link name="shoulder">
    <inertial>
      <origin xyz="0 -0.00193 -0.02561"/> <mass value="3.761"/>
      <inertia ixx="0.0085" iyy="0.0085" izz="0.0068" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.004"/>
      <geometry><cylinder radius="0.059" length="0.118"/></geometry> <material name="housing"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.0615"/>
      <geometry><cylinder radius="0.056" length="0.013"/></geometry> <material name="cap"/>
    </visual>
    <visual>
      <origin xyz="0 -0.0365 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.058" length="0.073"/></geometry> <material name="housing"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.0025"/>
      <geometry><cylinder radius="0.072" length="0.055"/></geometry>
    </collision>
    <collision><origin xyz="0 0 -0.03"/><geometry><sphere radius="0.072"/></geometry></collision>
    <collision><origin xyz="0 0 0.025"/><geometry><sphere radius="0.072"/></geometry></collision>
  </link>

  <joint name="shoulder_lift" type="revolute">
    <parent link="shoulder"/> <child link="upper_arm"/>
    <origin xyz="0 0 0" rpy="1.57079632679 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-6.2832" upper="6.2832" velocity="3.1416" acceleration="10" jerk="5000" effort="150"/>
  </joint>
  <link name="upper_arm">
    <inertial>
      <origin xyz="-0.2125 0 0.11336"/> <mass value="8.058"/>
      <inertia ixx="0.0145" iyy="0.1285" izz="0.1285" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.1335"/>
      <geometry><cylinder radius="0.059" length="0.119"/></geometry> <material name="housing"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.1995"/>
      <geometry><cylinder radius="0.056" length="0.013"/></geometry> <material name="cap"/>
    </visual>
    <visual>
      <origin xyz="-0.2125 0 0.138" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.044" length="0.325"/></geometry> <material name="tube"/>
    </visual>
    <visual>
      <origin xyz="-0.425 0 0.1335"/>
      <geometry><cylinder radius="0.059" length="0.119"/></geometry> <material name="housing"/>
    </visual>
    <visual>
      <origin xyz="-0.425 0 0.1995"/>
      <geometry><cylinder radius="0.056" length="0.013"/></geometry> <material name="cap"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.14"/>
      <geometry><cylinder radius="0.07" length="0.05"/></geometry>
    </collision>
    <collision><origin xyz="0 0 0.115"/><geometry><sphere radius="0.07"/></geometry></collision>
    <collision><origin xyz="0 0 0.165"/><geometry><sphere radius="0.07"/></geometry></collision>
    <collision>
      <origin xyz="-0.2125 0 0.138" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.056" length="0.325"/></geometry>
    </collision>
    <collision><origin xyz="-0.05 0 0.138"/><geometry><sphere radius="0.056"/></geometry></collision>
    <collision><origin xyz="-0.375 0 0.138"/><geometry><sphere radius="0.056"/></geometry></collision>
    <collision>
      <origin xyz="-0.425 0 0.14"/>
      <geometry><cylinder radius="0.07" length="0.05"/></geometry>
    </collision>
    <collision><origin xyz="-0.425 0 0.115"/><geometry><sphere radius="0.07"/></geometry></collision>
    <collision><origin xyz="-0.425 0 0.165"/><geometry><sphere radius="0.07"/></geometry></collision>
  </link>

  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/> <child link="forearm"/>
    <origin xyz="-0.425 0 0" rpy="0 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-3.1416" upper="3.1416" velocity="3.1416" acceleration="10" jerk="5000" effort="150"/>
  </joint>
  <link name="forearm">
    <inertial>
      <origin xyz="-0.2422 0 0.0265"/> <mass value="2.846"/>
      <inertia ixx="0.0023" iyy="0.0376" izz="0.0376" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.019"/>
      <geometry><cylinder radius="0.056" length="0.108"/></geometry> <material name="housing"/>
    </visual>
    <visual>
      <origin xyz="-0.2 0 0.007" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.037" length="0.32"/></geometry> <material name="tube"/>
    </visual>
    <visual>
      <origin xyz="-0.3922 0 0.0225"/>
      <geometry><cylinder radius="0.039" length="0.125"/></geometry> <material name="housing"/>
    </visual>
    <visual>
      <origin xyz="-0.3922 0 -0.045"/>
      <geometry><cylinder radius="0.037" length="0.01"/></geometry> <material name="cap"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.015"/>
      <geometry><cylinder radius="0.066" length="0.03"/></geometry>
    </collision>
    <collision><origin xyz="0 0 0"/><geometry><sphere radius="0.066"/></geometry></collision>
    <collision><origin xyz="0 0 0.03"/><geometry><sphere radius="0.066"/></geometry></collision>
    <collision>
      <origin xyz="-0.2 0 0.007" rpy="0 1.5708 0"/>
      <geometry><cylinder radius="0.042" length="0.32"/></geometry>
    </collision>
    <collision><origin xyz="-0.04 0 0.007"/><geometry><sphere radius="0.042"/></geometry></collision>
    <collision><origin xyz="-0.36 0 0.007"/><geometry><sphere radius="0.042"/></geometry></collision>
    <collision>
      <origin xyz="-0.3922 0 0.014"/>
      <geometry><cylinder radius="0.047" length="0.072"/></geometry>
    </collision>
    <collision><origin xyz="-0.3922 0 -0.022"/><geometry><sphere radius="0.047"/></geometry></collision>
    <collision><origin xyz="-0.3922 0 0.05"/><geometry><sphere radius="0.047"/></geometry></collision>
  </link>

  <joint name="wrist_1" type="revolute">
    <parent link="forearm"/> <child link="wrist_1"/>
    <origin xyz="-0.3922 0 0.1333" rpy="0 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-6.2832" upper="6.2832" velocity="3.1416" acceleration="10" jerk="5000" effort="28"/>
  </joint>
  <link name="wrist_1">
    <inertial>
      <origin xyz="0 -0.01634 -0.0018"/> <mass value="1.37"/>
      <inertia ixx="0.0019" iyy="0.0011" izz="0.0019" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.024"/>
      <geometry><cylinder radius="0.038" length="0.048"/></geometry> <material name="housing"/>
    </visual>
    <visual>
      <origin xyz="0 -0.005 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.039" length="0.1"/></geometry> <material name="housing"/>
    </visual>
    <visual>
      <origin xyz="0 0.05 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.037" length="0.01"/></geometry> <material name="cap"/>
    </visual>
    <collision>
      <origin xyz="0 0.0015 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.047" length="0.053"/></geometry>
    </collision>
    <collision><origin xyz="0 0.028 0"/><geometry><sphere radius="0.047"/></geometry></collision>
    <collision><origin xyz="0 -0.025 0"/><geometry><sphere radius="0.047"/></geometry></collision>
  </link>

  <joint name="wrist_2" type="revolute">
    <parent link="wrist_1"/> <child link="wrist_2"/>
    <origin xyz="0 -0.0997 0" rpy="1.57079632679 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-6.2832" upper="6.2832" velocity="3.1416" acceleration="10" jerk="5000" effort="28"/>
  </joint>
  <link name="wrist_2">
    <inertial>
      <origin xyz="0 0.01634 -0.0018"/> <mass value="1.3"/>
      <inertia ixx="0.0018" iyy="0.001" izz="0.0018" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.022"/>
      <geometry><cylinder radius="0.038" length="0.044"/></geometry> <material name="housing"/>
    </visual>
    <visual>
      <origin xyz="0 0.004 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.039" length="0.098"/></geometry> <material name="housing"/>
    </visual>
    <visual>
      <origin xyz="0 -0.05 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.037" length="0.01"/></geometry> <material name="cap"/>
    </visual>
    <collision>
      <origin xyz="0 -0.0015 0" rpy="1.5708 0 0"/>
      <geometry><cylinder radius="0.047" length="0.053"/></geometry>
    </collision>
    <collision><origin xyz="0 -0.028 0"/><geometry><sphere radius="0.047"/></geometry></collision>
    <collision><origin xyz="0 0.025 0"/><geometry><sphere radius="0.047"/></geometry></collision>
  </link>

  <joint name="wrist_3" type="revolute">
    <parent link="wrist_2"/> <child link="wrist_3"/>
    <origin xyz="0 0.0996 0" rpy="-1.57079632679 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-6.2832" upper="6.2832" velocity="3.1416" acceleration="10" jerk="5000" effort="28"/>
  </joint>
  <link name="wrist_3">
    <inertial>
      <origin xyz="0 0 -0.001159"/> <mass value="0.365"/>
      <inertia ixx="0.0002" iyy="0.0002" izz="0.0003" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.026"/>
      <geometry><cylinder radius="0.038" length="0.04"/></geometry> <material name="tube"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.003"/>
      <geometry><cylinder radius="0.0315" length="0.006"/></geometry> <material name="housing"/>
    </visual>
    <collision>
      <origin xyz="0 0 -0.0325"/>
      <geometry><cylinder radius="0.042" length="0.015"/></geometry>
    </collision>
    <collision><origin xyz="0 0 -0.04"/><geometry><sphere radius="0.042"/></geometry></collision>
    <collision><origin xyz="0 0 -0.025"/><geometry><sphere radius="0.042"/></geometry></collision>
  </link>

  <joint name="flange" type="fixed">
    <parent link="wrist_3"/> <child link="flange"/>
  </joint>
  <link name="flange"/>
</robot>
