<?xml version="1.0"?>
<!--
  A Franka Emika Panda without its hand. docs/arms.md gives the sources of its figures.

  Each link has three collision capsules, written as a cylinder and its two end spheres, which
  together enclose the real link. The attributes `acceleration` and `jerk` extend URDF's <limit>.
-->
<robot name="panda">
  <material name="shell"><color rgba="0.94 0.94 0.93 1"/></material>
  <material name="ring"><color rgba="0.13 0.13 0.15 1"/></material>
  <material name="steel"><color rgba="0.62 0.64 0.67 1"/></material>

  <!-- The base -->
  <link name="panda_link0">
    <inertial>
      <origin xyz="-0.041018 -0.00014 0.049974"/> <mass value="0.629769"/>
      <inertia ixx="0.00315" iyy="0.00388" izz="0.004285" ixy="8.2904e-07" ixz="0.00015" iyz="8.2299e-06"/>
    </inertial>
    <visual>
      <origin xyz="-0.075 0 0.035"/>
      <geometry><box size="0.15 0.13 0.07"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="-0.005 0 0.0375"/>
      <geometry><cylinder radius="0.074" length="0.075"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.07"/>
      <geometry><sphere radius="0.068"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.1265"/>
      <geometry><cylinder radius="0.056" length="0.033"/></geometry> <material name="ring"/>
    </visual>
    <collision>
      <origin xyz="-0.0424 0.0051 0.036" rpy="0 2.4564 2.9992"/>
      <geometry><cylinder radius="0.081" length="0.1217"/></geometry>
    </collision>
    <collision><origin xyz="-0.0043 -0.0004 0.0831"/><geometry><sphere radius="0.081"/></geometry></collision>
    <collision><origin xyz="-0.0805 0.0106 -0.0111"/><geometry><sphere radius="0.081"/></geometry></collision>
    <collision>
      <origin xyz="-0.0231 -0.0001 0.0014" rpy="0 0.0475 -0.9881"/>
      <geometry><cylinder radius="0.0985" length="0.0229"/></geometry>
    </collision>
    <collision><origin xyz="-0.0234 0.0004 -0.01"/><geometry><sphere radius="0.0985"/></geometry></collision>
    <collision><origin xyz="-0.0228 -0.0006 0.0128"/><geometry><sphere radius="0.0985"/></geometry></collision>
    <collision>
      <origin xyz="-0.0411 -0.0067 0.0416" rpy="0 2.4127 -2.9791"/>
      <geometry><cylinder radius="0.076" length="0.1256"/></geometry>
    </collision>
    <collision><origin xyz="0.0002 0.0001 0.0884"/><geometry><sphere radius="0.076"/></geometry></collision>
    <collision><origin xyz="-0.0824 -0.0135 -0.0052"/><geometry><sphere radius="0.076"/></geometry></collision>
  </link>

  <!-- The turret -->
  <joint name="panda_joint1" type="revolute">
    <parent link="panda_link0"/> <child link="panda_link1"/>
    <origin xyz="0 0 0.333" rpy="0 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-2.8973" upper="2.8973" velocity="2.175" acceleration="15" jerk="7500" effort="87"/>
  </joint>
  <link name="panda_link1">
    <inertial>
      <origin xyz="0.003875 0.002081 -0.04762"/> <mass value="4.970684"/>
      <inertia ixx="0.70337" iyy="0.70661" izz="0.009117" ixy="-0.000139" ixz="0.006772" iyz="0.019169"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.1575"/>
      <geometry><cylinder radius="0.055" length="0.065"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.125"/>
      <geometry><sphere radius="0.0555"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 -0.0325 -0.0625" rpy="0 0.4795 -1.5708"/>
      <geometry><cylinder radius="0.052" length="0.1409"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 -0.07 0"/>
      <geometry><sphere radius="0.0555"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 -0.0375 0" rpy="0 1.5708 1.5708"/>
      <geometry><cylinder radius="0.055" length="0.065"/></geometry> <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="-0.0053 -0.0482 -0.0238" rpy="0 0.8873 -1.3867"/>
      <geometry><cylinder radius="0.058" length="0.0717"/></geometry>
    </collision>
    <collision><origin xyz="-0.0104 -0.0209 -0.0464"/><geometry><sphere radius="0.058"/></geometry></collision>
    <collision><origin xyz="-0.0002 -0.0755 -0.0012"/><geometry><sphere radius="0.058"/></geometry></collision>
    <collision>
      <origin xyz="0.0002 -0.025 -0.0932" rpy="0 0.4 -1.5653"/>
      <geometry><cylinder radius="0.069" length="0.1273"/></geometry>
    </collision>
    <collision><origin xyz="0.0001 -0.0002 -0.1518"/><geometry><sphere radius="0.069"/></geometry></collision>
    <collision><origin xyz="0.0003 -0.0498 -0.0346"/><geometry><sphere radius="0.069"/></geometry></collision>
    <collision>
      <origin xyz="0.0017 -0.0208 -0.0474" rpy="0 0.2486 -1.7116"/>
      <geometry><cylinder radius="0.0645" length="0.0986"/></geometry>
    </collision>
    <collision><origin xyz="0.0034 -0.0088 -0.0952"/><geometry><sphere radius="0.0645"/></geometry></collision>
    <collision><origin xyz="0 -0.0328 0.0004"/><geometry><sphere radius="0.0645"/></geometry></collision>
  </link>

  <!-- The shoulder -->
  <joint name="panda_joint2" type="revolute">
    <parent link="panda_link1"/> <child link="panda_link2"/>
    <origin xyz="0 0 0" rpy="-1.5707963267948966 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-1.7628" upper="1.7628" velocity="2.175" acceleration="7.5" jerk="3750" effort="87"/>
  </joint>
  <link name="panda_link2">
    <inertial>
      <origin xyz="-0.003141 -0.02872 0.003495"/> <mass value="0.646926"/>
      <inertia ixx="0.007962" iyy="0.02811" izz="0.025995" ixy="-0.003925" ixz="0.010254" iyz="0.000704"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><cylinder radius="0.056" length="0.01"/></geometry> <material name="ring"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.0375"/>
      <geometry><cylinder radius="0.055" length="0.065"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.07"/>
      <geometry><sphere radius="0.0555"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 -0.0625 0.0325" rpy="0 2.0503 -1.5708"/>
      <geometry><cylinder radius="0.052" length="0.1409"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 -0.125 0"/>
      <geometry><sphere radius="0.0555"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 -0.1575 0" rpy="0 1.5708 -1.5708"/>
      <geometry><cylinder radius="0.055" length="0.065"/></geometry> <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="-0.0005 -0.0705 0.0434" rpy="0 1.1923 1.5552"/>
      <geometry><cylinder radius="0.06" length="0.1213"/></geometry>
    </collision>
    <collision><origin xyz="-0.0014 -0.1269 0.021"/><geometry><sphere radius="0.06"/></geometry></collision>
    <collision><origin xyz="0.0004 -0.0141 0.0658"/><geometry><sphere radius="0.06"/></geometry></collision>
    <collision>
      <origin xyz="-0.0043 -0.0208 0.0482" rpy="0 0.6598 1.3633"/>
      <geometry><cylinder radius="0.057" length="0.0694"/></geometry>
    </collision>
    <collision><origin xyz="-0.0087 -0.0416 0.0208"/><geometry><sphere radius="0.057"/></geometry></collision>
    <collision><origin xyz="0.0001 0 0.0756"/><geometry><sphere radius="0.057"/></geometry></collision>
    <collision>
      <origin xyz="0 -0.0788 0.0178" rpy="0 1.342 1.5697"/>
      <geometry><cylinder radius="0.068" length="0.1566"/></geometry>
    </collision>
    <collision><origin xyz="-0.0001 -0.1551 0"/><geometry><sphere radius="0.068"/></geometry></collision>
    <collision><origin xyz="0.0001 -0.0025 0.0356"/><geometry><sphere radius="0.068"/></geometry></collision>
  </link>

  <!-- The upper arm -->
  <joint name="panda_joint3" type="revolute">
    <parent link="panda_link2"/> <child link="panda_link3"/>
    <origin xyz="0 -0.316 0" rpy="1.5707963267948966 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-2.8973" upper="2.8973" velocity="2.175" acceleration="10" jerk="5000" effort="87"/>
  </joint>
  <link name="panda_link3">
    <inertial>
      <origin xyz="0.027518 0.039252 -0.066502"/> <mass value="3.228604"/>
      <inertia ixx="0.037242" iyy="0.036155" izz="0.01083" ixy="-0.004761" ixz="-0.011396" iyz="-0.012805"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.121"/>
      <geometry><cylinder radius="0.056" length="0.01"/></geometry> <material name="ring"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.1005"/>
      <geometry><cylinder radius="0.055" length="0.031"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.085"/>
      <geometry><sphere radius="0.0555"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0.0412 0.025 -0.0425" rpy="0 0.8485 0.5449"/>
      <geometry><cylinder radius="0.051" length="0.1286"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0.0825 0.055 0"/>
      <geometry><sphere radius="0.0555"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0.0825 0.03 0" rpy="0 1.5708 1.5708"/>
      <geometry><cylinder radius="0.055" length="0.05"/></geometry> <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0.0067 0.0033 -0.0731" rpy="0 2.5268 -2.7356"/>
      <geometry><cylinder radius="0.0655" length="0.0305"/></geometry>
    </collision>
    <collision><origin xyz="0.0148 0.0068 -0.0606"/><geometry><sphere radius="0.0655"/></geometry></collision>
    <collision><origin xyz="-0.0014 -0.0002 -0.0856"/><geometry><sphere radius="0.0655"/></geometry></collision>
    <collision>
      <origin xyz="0.0497 0.0358 -0.0373" rpy="0 0.7963 0.531"/>
      <geometry><cylinder radius="0.06" length="0.1077"/></geometry>
    </collision>
    <collision><origin xyz="0.0165 0.0163 -0.075"/><geometry><sphere radius="0.06"/></geometry></collision>
    <collision><origin xyz="0.0829 0.0553 0.0004"/><geometry><sphere radius="0.06"/></geometry></collision>
    <collision>
      <origin xyz="0.0408 0.0172 -0.0427" rpy="0 2.3327 -2.7391"/>
      <geometry><cylinder radius="0.0675" length="0.1199"/></geometry>
    </collision>
    <collision><origin xyz="0.0807 0.0342 -0.0013"/><geometry><sphere radius="0.0675"/></geometry></collision>
    <collision><origin xyz="0.0009 0.0002 -0.0841"/><geometry><sphere radius="0.0675"/></geometry></collision>
  </link>

  <!-- The elbow -->
  <joint name="panda_joint4" type="revolute">
    <parent link="panda_link3"/> <child link="panda_link4"/>
    <origin xyz="0.0825 0 0" rpy="1.5707963267948966 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-3.0718" upper="-0.0698" velocity="2.175" acceleration="12.5" jerk="6250" effort="87"/>
  </joint>
  <link name="panda_link4">
    <inertial>
      <origin xyz="-0.05317 0.104419 0.027454"/> <mass value="3.587895"/>
      <inertia ixx="0.025853" iyy="0.019552" izz="0.028323" ixy="0.007796" ixz="-0.001332" iyz="0.008641"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><cylinder radius="0.056" length="0.01"/></geometry> <material name="ring"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.03"/>
      <geometry><cylinder radius="0.055" length="0.05"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.055"/>
      <geometry><sphere radius="0.0555"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="-0.0412 0.0425 0.025" rpy="0 1.9702 2.3413"/>
      <geometry><cylinder radius="0.051" length="0.1286"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="-0.0825 0.085 0"/>
      <geometry><sphere radius="0.0555"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="-0.0825 0.102 0" rpy="0 1.5708 1.5708"/>
      <geometry><cylinder radius="0.055" length="0.034"/></geometry> <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="-0.0925 0.1027 -0.0161" rpy="0 2.2273 0.0007"/>
      <geometry><cylinder radius="0.043" length="0.0295"/></geometry>
    </collision>
    <collision><origin xyz="-0.1042 0.1027 -0.0071"/><geometry><sphere radius="0.043"/></geometry></collision>
    <collision><origin xyz="-0.0808 0.1027 -0.0251"/><geometry><sphere radius="0.043"/></geometry></collision>
    <collision>
      <origin xyz="-0.0818 0.0767 0.019" rpy="0 1.2411 -1.0328"/>
      <geometry><cylinder radius="0.053" length="0.0449"/></geometry>
    </collision>
    <collision><origin xyz="-0.0927 0.0949 0.0117"/><geometry><sphere radius="0.053"/></geometry></collision>
    <collision><origin xyz="-0.0709 0.0585 0.0263"/><geometry><sphere radius="0.053"/></geometry></collision>
    <collision>
      <origin xyz="-0.0367 0.0387 0.023" rpy="0 1.9209 2.3251"/>
      <geometry><cylinder radius="0.0705" length="0.1116"/></geometry>
    </collision>
    <collision><origin xyz="-0.0008 0.0005 0.0421"/><geometry><sphere radius="0.0705"/></geometry></collision>
    <collision><origin xyz="-0.0726 0.0769 0.0039"/><geometry><sphere radius="0.0705"/></geometry></collision>
  </link>

  <!-- The forearm -->
  <joint name="panda_joint5" type="revolute">
    <parent link="panda_link4"/> <child link="panda_link5"/>
    <origin xyz="-0.0825 0.384 0" rpy="-1.5707963267948966 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-2.8973" upper="2.8973" velocity="2.61" acceleration="15" jerk="7500" effort="12"/>
  </joint>
  <link name="panda_link5">
    <inertial>
      <origin xyz="-0.011953 0.041065 -0.038437"/> <mass value="1.225946"/>
      <inertia ixx="0.035549" iyy="0.029474" izz="0.008627" ixy="-0.002117" ixz="-0.004037" iyz="0.000229"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.26"/>
      <geometry><cylinder radius="0.056" length="0.01"/></geometry> <material name="ring"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.235"/>
      <geometry><cylinder radius="0.055" length="0.04"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 -0.215"/>
      <geometry><sphere radius="0.0555"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0.049 -0.105" rpy="0 0.2871 1.5708"/>
      <geometry><cylinder radius="0.036" length="0.219"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0.08 0"/>
      <geometry><sphere radius="0.047"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0.054 0" rpy="0 1.5708 1.5708"/>
      <geometry><cylinder radius="0.047" length="0.052"/></geometry> <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0.0004 0.0624 -0.0032" rpy="0 1.6252 1.5539"/>
      <geometry><cylinder radius="0.0615" length="0.0267"/></geometry>
    </collision>
    <collision><origin xyz="0.0002 0.0491 -0.0025"/><geometry><sphere radius="0.0615"/></geometry></collision>
    <collision><origin xyz="0.0006 0.0757 -0.0039"/><geometry><sphere radius="0.0615"/></geometry></collision>
    <collision>
      <origin xyz="0.0002 0.0234 -0.1329" rpy="0 0.2574 1.5642"/>
      <geometry><cylinder radius="0.068" length="0.1825"/></geometry>
    </collision>
    <collision><origin xyz="0 0.0002 -0.2211"/><geometry><sphere radius="0.068"/></geometry></collision>
    <collision><origin xyz="0.0004 0.0466 -0.0447"/><geometry><sphere radius="0.068"/></geometry></collision>
    <collision>
      <origin xyz="-0.0002 0.0516 -0.121" rpy="0 2.8732 -1.5466"/>
      <geometry><cylinder radius="0.0575" length="0.157"/></geometry>
    </collision>
    <collision><origin xyz="-0.0007 0.0724 -0.0453"/><geometry><sphere radius="0.0575"/></geometry></collision>
    <collision><origin xyz="0.0003 0.0308 -0.1967"/><geometry><sphere radius="0.0575"/></geometry></collision>
  </link>

  <!-- The wrist -->
  <joint name="panda_joint6" type="revolute">
    <parent link="panda_link5"/> <child link="panda_link6"/>
    <origin xyz="0 0 0" rpy="1.5707963267948966 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-0.0175" upper="3.7525" velocity="2.61" acceleration="20" jerk="10000" effort="12"/>
  </joint>
  <link name="panda_link6">
    <inertial>
      <origin xyz="0.060149 -0.014117 -0.010517"/> <mass value="1.666555"/>
      <inertia ixx="0.001964" iyy="0.004354" izz="0.005433" ixy="0.000109" ixz="-0.001158" iyz="0.000341"/>
    </inertial>
    <visual>
      <origin xyz="0 0 -0.023"/>
      <geometry><cylinder radius="0.048" length="0.01"/></geometry> <material name="ring"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.003"/>
      <geometry><sphere radius="0.046"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0.044 0.005 0.0015" rpy="0 1.6047 0.1132"/>
      <geometry><cylinder radius="0.04" length="0.0886"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0.088 -0.003 0" rpy="0 1.5708 1.5708"/>
      <geometry><cylinder radius="0.043" length="0.086"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0.088 0.038 0"/>
      <geometry><sphere radius="0.043"/></geometry> <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0.0406 0.017 0.0049" rpy="0 1.6795 0.415"/>
      <geometry><cylinder radius="0.054" length="0.0921"/></geometry>
    </collision>
    <collision><origin xyz="-0.0013 -0.0015 0.0099"/><geometry><sphere radius="0.054"/></geometry></collision>
    <collision><origin xyz="0.0825 0.0355 -0.0001"/><geometry><sphere radius="0.054"/></geometry></collision>
    <collision>
      <origin xyz="0.0277 -0.0062 -0.0031" rpy="0 1.4771 2.7729"/>
      <geometry><cylinder radius="0.037" length="0.0905"/></geometry>
    </collision>
    <collision><origin xyz="0.0697 -0.0224 -0.0073"/><geometry><sphere radius="0.037"/></geometry></collision>
    <collision><origin xyz="-0.0143 0.01 0.0011"/><geometry><sphere radius="0.037"/></geometry></collision>
    <collision>
      <origin xyz="0.0586 -0.0105 0.0034" rpy="0 1.4691 2.8723"/>
      <geometry><cylinder radius="0.0565" length="0.0607"/></geometry>
    </collision>
    <collision><origin xyz="0.0877 -0.0185 0.0003"/><geometry><sphere radius="0.0565"/></geometry></collision>
    <collision><origin xyz="0.0295 -0.0025 0.0065"/><geometry><sphere radius="0.0565"/></geometry></collision>
  </link>

  <!-- The hub of the flange -->
  <joint name="panda_joint7" type="revolute">
    <parent link="panda_link6"/> <child link="panda_link7"/>
    <origin xyz="0.088 0 0" rpy="1.5707963267948966 0 0"/> <axis xyz="0 0 1"/>
    <limit lower="-2.8973" upper="2.8973" velocity="2.61" acceleration="20" jerk="10000" effort="12"/>
  </joint>
  <link name="panda_link7">
    <inertial>
      <origin xyz="0.010517 -0.004252 0.061597"/> <mass value="0.735522"/>
      <inertia ixx="0.012516" iyy="0.010027" izz="0.004815" ixy="-0.000428" ixz="-0.001196" iyz="-0.000741"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.051"/>
      <geometry><cylinder radius="0.044" length="0.01"/></geometry> <material name="ring"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.074"/>
      <geometry><cylinder radius="0.043" length="0.036"/></geometry> <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.0995"/>
      <geometry><cylinder radius="0.0315" length="0.015"/></geometry> <material name="steel"/>
    </visual>
    <collision>
      <origin xyz="0.0069 0.0297 0.0785" rpy="0 1.4349 0.635"/>
      <geometry><cylinder radius="0.0345" length="0.0649"/></geometry>
    </collision>
    <collision><origin xyz="-0.019 0.0106 0.0741"/><geometry><sphere radius="0.0345"/></geometry></collision>
    <collision><origin xyz="0.0328 0.0488 0.0829"/><geometry><sphere radius="0.0345"/></geometry></collision>
    <collision>
      <origin xyz="0.0005 -0.0068 0.0772" rpy="0 1.6816 -2.9278"/>
      <geometry><cylinder radius="0.043" length="0.0243"/></geometry>
    </collision>
    <collision><origin xyz="0.0123 -0.0042 0.0785"/><geometry><sphere radius="0.043"/></geometry></collision>
    <collision><origin xyz="-0.0113 -0.0094 0.0759"/><geometry><sphere radius="0.043"/></geometry></collision>
    <collision>
      <origin xyz="0.0305 0.0063 0.0755" rpy="0 1.8054 -2.2537"/>
      <geometry><cylinder radius="0.0295" length="0.0746"/></geometry>
    </collision>
    <collision><origin xyz="0.0534 0.0344 0.0842"/><geometry><sphere radius="0.0295"/></geometry></collision>
    <collision><origin xyz="0.0076 -0.0218 0.0668"/><geometry><sphere radius="0.0295"/></geometry></collision>
  </link>

  <!-- The flange -->
  <joint name="panda_joint8" type="fixed">
    <parent link="panda_link7"/> <child link="panda_link8"/>
    <origin xyz="0 0 0.107"/>
  </joint>
  <link name="panda_link8"/>
</robot>
