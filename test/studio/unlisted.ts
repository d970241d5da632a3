// Real members that neither @rbxts/types nor rbx-dom's database has, by class. Names are separated by spaces.

const VALUE_CLASSES =
  "Bool BrickColor CFrame Color3 DoubleConstrained Int IntConstrained Number Object Ray String Vector3";

/** `old=Current`, or only `old` where the current name is the same with a capital. */
export const OLD_SPELLINGS: Record<string, string> = {
  ...Object.fromEntries(VALUE_CLASSES.split(" ").map((kind) => [`${kind}Value`, "changed"])),
  BasePart: "breakJoints getMass makeJoints resize",
  BodyPosition: "lastForce=GetLastForce",
  ClickDetector: "mouseClick",
  Controller: "bindButton getButton",
  DataModel: "VIPServerId=PrivateServerId VIPServerOwnerId=PrivateServerOwnerId",
  Debris: "addItem",
  Humanoid: "loadAnimation takeDamage",
  InsertService: "loadAsset",
  Instance: "childAdded children=GetChildren clone destroy findFirstChild getChildren isDescendantOf remove",
  Lighting: "getMinutesAfterMidnight setMinutesAfterMidnight",
  Model: "breakJoints makeJoints move=MoveTo moveTo",
  Mouse: "keyDown",
  Object: "isA",
  Player:
    "isFriendsWith loadBoolean loadInstance loadNumber loadString saveBoolean saveInstance saveNumber saveString " +
    "waitForDataReady",
  Players: "getPlayers playerFromCharacter=GetPlayerFromCharacter players=GetPlayers",
  RocketPropulsion: "fire",
  ServiceProvider: "getService service=GetService",
  SkateboardPlatform: "equipped unequipped",
  Sound: "pause play stop MaxDistance=RollOffMaxDistance MinDistance=RollOffMinDistance Pitch=PlaybackSpeed",
  TextBox: "TextWrap=TextWrapped",
  TextButton: "TextWrap=TextWrapped",
  TextLabel: "TextWrap=TextWrapped",
  WorldRoot: "findPartOnRay findPartsInRegion3",
};

export const METHODS: Record<string, string> = {
  AssetService: "PromptCreateAssetAsync",
  CollectionService: "GetCollection",
  CustomEvent: "GetAttachedReceivers SetValue",
  CustomEventReceiver: "GetCurrentValue",
  FunctionalTest: "Error Failed Pass Passed Warn",
  GlobalSettings: "GetFFlag GetFVariable",
  HttpRbxApiService: "RequestLimitedAsync",
  Instance: "Remove",
  LayerCollector: "GetLayoutNodeTree",
  NetworkReplicator: "GetPlayer",
  NetworkServer: "EncryptStringForPlayerId",
  PluginGui: "BindToClose",
  PluginManager: "CreatePlugin ExportPlace ExportSelection",
  PointsService: "AwardPoints GetAwardablePoints GetGamePointBalance GetPointBalance",
  UserSettings: "IsUserFeatureEnabled Reset",
};

export const EVENTS: Record<string, string> = {
  CustomEvent: "ReceiverConnected ReceiverDisconnected",
  CustomEventReceiver: "EventConnected EventDisconnected SourceValueChanged",
  FlagStand: "FlagCaptured",
  HopperBin: "Deselected Selected",
  NetworkClient: "ConnectionAccepted ConnectionFailed",
  NotificationService: "Roblox17sConnectionChanged Roblox17sEventReceived",
  PointsService: "PointsAwarded",
  Selection: "SelectionChanged",
};

/** The typings declare these as properties. */
export const CALLBACKS: Record<string, string> = {
  AdGui: "OnAdEvent",
  BindableFunction: "OnInvoke",
  DataModel: "OnClose",
  MarketplaceService: "ProcessReceipt",
  RemoteFunction: "OnClientInvoke OnServerInvoke",
  ScriptDebuggerService: "OnStopped",
  SocialService: "OnCallInviteInvoked",
  TextChannel: "OnIncomingMessage ShouldDeliverCallback",
  TextChatService: "OnBubbleAdded OnChatWindowAdded OnIncomingMessage",
};

/** Open to Roblox's own scripts alone. The reference lists no such method, so these are the ones that people try. */
export const CLOSED_METHODS: Record<string, string> = {
  VirtualInputManager:
    "SendKeyEvent SendMouseButtonEvent SendMouseMoveEvent SendMouseWheelEvent SendTextInputCharacterEvent " +
    "SendTouchEvent",
  VirtualUser:
    "Button1Down Button1Up Button2Down Button2Up CaptureController ClickButton1 ClickButton2 MoveMouse SetKeyDown " +
    "SetKeyUp TypeKey",
};

export const CLOSED_PROPERTIES: Record<string, string[]> = {
  BaseWrap: ["HSRContent"],
  DraggerService: ["UseBoundingBoxes"],
  Path2D: ["SelectedControlPointData"],
  Studio: ["CommandBarFont", "DefaultInstancesDir", "ExternalEditorSelection", "IconOverrideDir"],
  SurfaceAppearance: ["TexturePackContent"],
  VoiceChatService: ["EnableVoiceVolumeControls"],
};

export const OPEN_PROPERTIES: Record<string, string[]> = {
  PackageLink: ["SerializedDefaultAttributes"],
  Studio: ["LocalAssetsFolder", "Output Font"],
};

/** Scripts can get one, and then not even read its name. */
export const CLOSED_CLASSES = ["CoreScriptSyncService"];

export const ENUMS = ["FileMode", "FileSystemWalkMode"];
